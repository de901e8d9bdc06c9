package main

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/measure"
)

// jsonKeys lists a document's keys from its Go type, each with the comment on its field.
type jsonKeys struct {
	code *sourceCode
	rows [][]string
	// listed says where the keys of each type are, so that they are given once.
	listed map[*ast.StructType]string
}

// shape says what JSON makes of a type. For an object or a list of them, it also returns their struct and its package.
func (c *sourceCode) shape(dir string, e ast.Expr) (kind string, fields *ast.StructType, fieldsDir string) {
	switch e := e.(type) {
	case *ast.StarExpr:
		return c.shape(dir, e.X)
	case *ast.ArrayType:
		kind, fields, dir = c.shape(dir, e.Elt)
		return "list of " + kind + "s", fields, dir
	case *ast.MapType:
		return "object", nil, ""
	case *ast.StructType:
		return "object", e, dir
	}
	dir, name := c.resolve(dir, e)
	for _, spec := range declarations[*ast.TypeSpec](c, dir) {
		if spec.Name.Name == name {
			return c.shape(dir, spec.Type)
		}
	}
	switch {
	case name == "string" || name == "bool":
		return name, nil, ""
	case name != "Number" && !strings.Contains(name, "int") && !strings.HasPrefix(name, "float"):
		c.t.Errorf("the reference cannot tell what JSON makes of %s in %s", name, dir)
	}
	return "number", nil, ""
}

// add lists the keys of a struct, or says where they were listed before.
func (k *jsonKeys) add(prefix, dir string, fields *ast.StructType) {
	for _, field := range fields.Fields.List {
		tag := reflect.StructTag(stringOf(field.Tag)).Get("json")
		key, options, _ := strings.Cut(tag, ",")
		if len(field.Names) > 0 && (key == "" || key == "-") {
			continue
		}
		kind, inner, innerDir := k.code.shape(dir, field.Type)
		if len(field.Names) == 0 {
			k.add(prefix, innerDir, inner)
			continue
		}
		path := prefix + key
		if strings.HasPrefix(kind, "list") && inner != nil {
			path += "[]"
		}
		if _, pointer := field.Type.(*ast.StarExpr); options != "" {
			kind += ", or absent"
		} else if pointer {
			kind += ", or null"
		}
		text := meaning(field.Names[0].Name, field.Doc.Text())
		if place := k.listed[inner]; place != "" {
			text, inner = text+" The keys are those of "+place+".", nil
		}
		if k.rows = append(k.rows, []string{inCode(path), kind, text}); inner != nil {
			k.listed[inner] = inCode(path)
			k.add(path+".", innerDir, inner)
		}
	}
}

func (c *sourceCode) structNamed(dir, name string) *ast.StructType {
	_, fields, _ := c.shape(dir, ast.NewIdent(name))
	if fields == nil {
		c.t.Fatalf("the reference names the struct %s, which %s no longer has", name, dir)
	}
	return fields
}

func writeMetrics(p *referencePage) {
	p.say("%s", p.code.packageComment("internal/measure"))
	keys := jsonKeys{code: p.code, listed: map[*ast.StructType]string{}}
	keys.add("", "internal/measure", p.code.structNamed("internal/measure", "Player"))
	for _, metric := range measure.Metrics() {
		name, _, _ := strings.Cut(metric.Name, ".")
		if !slices.ContainsFunc(keys.rows, func(row []string) bool { return row[0] == inCode(name) && row[2] != "" }) {
			p.t.Errorf("the reference needs a comment on the field of measure.Player for %s", name)
		}
	}
	p.say("## A player's metrics")
	p.table("Metric, Type, Meaning", keys.rows)
	p.say("A whole run has %s. The [models](models.md#counters) and the [games](games.md) add figures of their own.", inCode(measure.RunFigures()...))

	constants := declarations[*ast.ValueSpec](p.code, "internal/live")
	named := func(name string) int {
		return slices.IndexFunc(constants, func(spec *ast.ValueSpec) bool { return spec.Names[0].Name == name })
	}
	var drops [][]string
	for i, spec := range constants[named("Garbage"):named("kindsOfDrop")] {
		drops = append(drops, []string{inCode(live.Drop(i).String()), meaning(spec.Names[0].Name, spec.Doc.Text())})
	}
	p.say("## What a live server drops")
	p.table("Counter, Meaning", drops)
}

func writeJSON(p *referencePage) {
	const terminal, compare, assess = "reports/internal/terminal", "reports/internal/compare", "reports/internal/assess"
	p.say("A later release may add keys, but keeps these. Shares run from 0 to 1, unless the key ends in `_pct`.")
	// A document with a rows key has that list written after its struct, a row at a time.
	for _, document := range []struct{ title, dir, name, rowsKey, row string }{
		{title: "run", dir: terminal, name: "runDocument"},
		{"sweep and report", terminal, "sweepJSON", "results", "resultJSON"},
		{"compare", compare, "comparisonJSON", "differences", "differenceJSON"},
		{title: "assess", dir: assess, name: "Report"},
		{title: "tune", dir: "reports/internal/tune", name: "tuningJSON"},
		{title: "link", dir: terminal, name: "linkDocument"},
		{title: "proxy", dir: terminal, name: "proxyDocument"},
		{title: "join --screen", dir: "lab/internal/cli", name: "screenLine"},
		{title: "sweep.json", dir: "reports/internal/sweep", name: "Manifest"},
		{title: "assess.json", dir: assess, name: "Manifest"},
	} {
		keys := jsonKeys{code: p.code, listed: map[*ast.StructType]string{
			p.code.structNamed("internal/measure", "Player"):         "[a player's metrics](metrics.md#a-players-metrics)",
			p.code.structNamed("reports/internal/sweep", "Manifest"): "[sweep.json](#sweepjson)",
		}}
		keys.add("", document.dir, p.code.structNamed(document.dir, document.name))
		if document.rowsKey != "" {
			keys.add(document.rowsKey+"[].", document.dir, p.code.structNamed(document.dir, document.row))
		}
		p.say("## %s", document.title)
		p.table("Key, Type, Meaning", keys.rows)
	}
}
