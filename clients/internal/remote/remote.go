// Package remote is how a page calls the engine: a request in JSON, and one reply to each, in order.
// It knows no transport, so the same methods answer a WebSocket and a Worker.
package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Method takes a request's parameters and returns its result, both in JSON.
type Method func(params []byte) (result []byte, err error)

// Methods are what one page may call, by name. They are called one at a time.
type Methods map[string]Method

// None is the parameters or the result of a method that has none.
type None struct{}

// Typed makes a method of a function.
func Typed[Params, Result any](f func(Params) (Result, error)) Method {
	return func(data []byte) ([]byte, error) {
		var params Params
		if err := json.Unmarshal(data, &params); err != nil {
			return nil, fmt.Errorf("the request is malformed: %w", err)
		}
		result, err := f(params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// Answer turns {"method": NAME, "params": …} into {"result": …} or {"error": TEXT}. A panic
// in a user's game is an error too, so that one page cannot end the program for the others.
func (m Methods) Answer(request []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = Refusal(fmt.Errorf("the engine failed: %v", cause))
		}
	}()
	var call struct {
		Method string
		Params json.RawMessage
	}
	if json.Unmarshal(request, &call) != nil || m[call.Method] == nil {
		return Refusal(errors.New("the engine does not know this request; reload the page"))
	}
	result, err := m[call.Method](call.Params)
	if err != nil {
		return Refusal(err)
	}
	return fmt.Appendf(nil, `{"result":%s}`, result)
}

// Refusal is the reply that carries an error.
func Refusal(err error) []byte {
	reply, _ := json.Marshal(map[string]string{"error": err.Error()})
	return reply
}

// Millis is a time as a page counts it.
type Millis float64

// MillisOf converts a time.
func MillisOf(d time.Duration) Millis { return Millis(d.Microseconds()) / 1000 }

// Duration is held between 0 and a day, whatever a page has sent.
func (m Millis) Duration() time.Duration {
	const day = 24 * 3600 * 1000
	return time.Duration(min(max(m, 0), day)*1000+0.5) * time.Microsecond
}
