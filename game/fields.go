package game

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// A world whose game has no Codec is a row of numbers: each player's presence, and then
// the state's fields in order. A slice or a string is its length and then its elements.
// Reflection reads them, so that none can be missed.

func (w *World) eachNumber(visit func(int64)) {
	for _, player := range w.Players {
		visit(bit(player.Present))
		visit(int64(player.Acted))
		visit(int64(player.changes))
	}
	eachNumber(reflect.ValueOf(w.State).Elem(), visit)
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func eachNumber(v reflect.Value, visit func(int64)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			eachNumber(v.Field(i), visit)
		}
	case reflect.Slice, reflect.String:
		visit(int64(v.Len()))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			eachNumber(v.Index(i), visit)
		}
	default:
		visit(numberOf(v))
	}
}

func numberOf(v reflect.Value) int64 {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint())
	case v.CanFloat():
		return int64(math.Float64bits(v.Float()))
	}
	return bit(v.Bool())
}

// row hands out numbers to fill a world with.
type row struct {
	rest []int64
	// elements counts those of all slices, as nested ones could each claim the whole rest.
	elements int64
	bad      bool
}

func (r *row) next(low, high int64) (n int64) {
	if len(r.rest) == 0 || r.rest[0] < low || r.rest[0] > high {
		r.bad = true
		return max(low, 0)
	}
	n, r.rest = r.rest[0], r.rest[1:]
	return n
}

func (r *row) fillWorld(w *World) (ok bool) {
	const mostCommands = 1 << 40
	for i := range w.Players {
		w.Players[i] = Presence{r.next(0, 1) == 1, Seq(r.next(0, mostCommands)), int(r.next(0, math.MaxInt32))}
	}
	r.fill(reflect.ValueOf(w.State).Elem())
	return !r.bad && len(r.rest) == 0
}

func (r *row) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			r.fill(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()) // Unexported ones too.
		}
	case reflect.String:
		text := make([]byte, r.next(0, int64(len(r.rest))))
		for i := range text {
			text[i] = byte(r.next(0, math.MaxUint8))
		}
		v.SetString(string(text))
	case reflect.Slice:
		length := int(r.next(0, min(int64(len(r.rest)), mostNumbers-r.elements)))
		r.elements += int64(length)
		v.SetLen(0)
		v.Grow(length)
		v.SetLen(length)
		fallthrough
	case reflect.Array:
		for i := 0; i < v.Len() && !r.bad; i++ {
			r.fill(v.Index(i))
		}
	case reflect.Bool:
		v.SetBool(r.next(0, 1) == 1)
	default:
		r.fillNumber(v, r.next(math.MinInt64, math.MaxInt64))
	}
}

func (r *row) fillNumber(v reflect.Value, n int64) {
	switch {
	case v.CanInt():
		v.SetInt(n)
	case v.CanUint():
		v.SetUint(uint64(n))
	default:
		v.SetFloat(math.Float64frombits(uint64(n)))
	}
	r.bad = r.bad || numberOf(v) != n
}

// firstDifference gives paths that start with a dot or an index.
func firstDifference(a, b reflect.Value) Difference {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if d := firstDifference(a.Field(i), b.Field(i)); d != (Difference{}) {
				d.Field = "." + a.Type().Field(i).Name + d.Field
				return d
			}
		}
	case reflect.Slice, reflect.Array:
		if a.Len() != b.Len() {
			return Difference{".len", fmt.Sprint(a.Len()), fmt.Sprint(b.Len())}
		}
		for i := range a.Len() {
			if d := firstDifference(a.Index(i), b.Index(i)); d != (Difference{}) {
				d.Field = fmt.Sprintf("[%d]%s", i, d.Field)
				return d
			}
		}
	case reflect.String:
		if a.String() != b.String() {
			return Difference{A: fmt.Sprintf("%q", a), B: fmt.Sprintf("%q", b)}
		}
	default:
		if numberOf(a) != numberOf(b) {
			return Difference{A: fmt.Sprint(a), B: fmt.Sprint(b)}
		}
	}
	return Difference{}
}

// checkFields returns an error for the first field that is no plain data.
func checkFields(t reflect.Type, path string, within map[reflect.Type]bool) error {
	if within[t] {
		return nil
	}
	switch within[t] = true; t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if err := checkFields(field.Type, path+"."+field.Name, within); err != nil {
				return err
			}
		}
	case reflect.Slice, reflect.Array:
		return checkFields(t.Elem(), path+"[]", within)
	case reflect.Map:
		return fmt.Errorf("%s is a map, which Go ranges over in a different order on each node; use a slice or an array", path)
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		return fmt.Errorf("%s is a %v, which cannot be sent; hold the value or an index, or keep what never changes in the Simulation", path, t)
	default:
	}
	return nil
}
