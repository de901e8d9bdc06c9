package main

import (
	"go/ast"
	"go/constant"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// pairs visits a function's literals of the form {key, value} whose type is the one named, or is left to their list.
func pairs(body ast.Node, typeName string, visit func(literal *ast.CompositeLit, within []*ast.CompositeLit)) {
	named := func(e ast.Expr) bool { return e != nil && strings.TrimPrefix(types.ExprString(e), "[]") == typeName }
	isPair := func(node, parent ast.Node) bool {
		literal, ok := node.(*ast.CompositeLit)
		if !ok || len(literal.Elts) != 2 {
			return false
		}
		if list, inList := parent.(*ast.CompositeLit); inList && literal.Type == nil {
			return named(list.Type)
		}
		_, isList := literal.Type.(*ast.ArrayType)
		return !isList && named(literal.Type)
	}
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 && isPair(node, stack[len(stack)-1]) {
			var within []*ast.CompositeLit
			for i := 1; i < len(stack); i++ {
				if isPair(stack[i], stack[i-1]) {
					within = append(within, stack[i].(*ast.CompositeLit))
				}
			}
			visit(node.(*ast.CompositeLit), within)
		}
		return true
	})
}

func (c *sourceCode) functions(dir string) (functions []*ast.FuncDecl) {
	for _, file := range c.packageFiles(dir) {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				functions = append(functions, function)
			}
		}
	}
	return functions
}

// keySection is a mapping in a scenario: where keysExample has one, and the functions that declare its keys.
type keySection struct {
	title, path string
	functions   []string
}

var keySections = []keySection{
	{"Top level", "", []string{"rootFields"}},
	{"A player", "players.1.", []string{"playerFields"}},
	{"A link", "players.1.link.", []string{"link", "traits"}},
	{"One direction of a link", "players.1.link.up.", []string{"way"}},
	{"A trace", "players.1.link.trace.", []string{"replay"}},
	{"A clock", "players.1.clock.", []string{"clock"}},
	{"A press in a script", "players.1.script.1.", []string{"press"}},
	{"A bot", "players.2.bot.", []string{"bot"}},
	{"A direct path", "paths.1.", []string{"paths"}},
	{"A map that grows", "map.", []string{"arena"}},
	{"A monster", "monsters.1.", []string{"monster"}},
	{"A fault", "faults.1.", []string{"fault"}},
	{"A fault's link", "faults.1.link.", []string{"linkChange"}},
	{"The server", "server.", []string{"server"}},
	{"The frame pipeline", "pipeline.", []string{"pipeline"}},
	{"A peek", "peek.", []string{"peek"}},
}

const keysExample = `
players: [{script: [{at: 1s, stop: true}]}, {}]
paths: [{between: [P1, P2]}]
monsters: [{route: [[0, 0]]}]
faults: [{at: 1s, node: P1, link: {ping: 1}}]
`

// valuesOfKey gives a key a value that no range or choice admits, and returns what the error says to use in its place.
func valuesOfKey(path string) string {
	_, err := scenario.Parse("example", []byte(keysExample), catalog(), scenario.Override{Path: path, Value: "1e30"})
	if err == nil {
		return ""
	}
	found := regexp.MustCompile(`(?:out of range; use|unknown (?:chart|preset|profile|distribution|direction) "1e30"; use) ([^(]*)|write (true or false|a point as .*)`).FindStringSubmatch(err.Error())
	return strings.Join(found[min(1, len(found)):], "")
}

func writeScenarioKeys(p *referencePage) {
	const dir = "internal/scenario"
	p.say("[Scenarios](../scenarios.md) explains the file and its units. `rules`, scripts and bots take their keys from the [game](games.md), and `netcode` from the [models](models.md).")
	rows := map[string][][]string{}
	for _, function := range p.code.functions(dir) {
		name := function.Name.Name
		section := slices.IndexFunc(keySections, func(s keySection) bool { return slices.Contains(s.functions, name) })
		keyOf := func(literal *ast.CompositeLit) string {
			if key, named := literal.Elts[0].(*ast.Ident); named && slices.ContainsFunc(declarations[*ast.ValueSpec](p.code, dir),
				func(spec *ast.ValueSpec) bool {
					return spec.Names[0].Name == key.Name && stringOf(spec.Values[0]) != ""
				}) {
				return constant.StringVal(p.code.constant(dir, key.Name))
			}
			return stringOf(literal.Elts[0])
		}
		pairs(function, "field", func(literal *ast.CompositeLit, within []*ast.CompositeLit) {
			key, comment := keyOf(literal), p.code.commentAbove(dir, literal)
			if key == "" { // It is a game's or a model's.
				return
			}
			if section < 0 || comment == "" {
				p.t.Errorf("the reference needs a comment above the scenario key %q, and its function %s in keySections", key, name)
				return
			}
			for _, outer := range slices.Backward(within) {
				key = keyOf(outer) + "." + key
			}
			rows[name] = append(rows[name], []string{inCode(key), valuesOfKey(keySections[section].path + key), comment})
		})
	}
	for _, section := range keySections {
		var all [][]string
		for _, name := range section.functions {
			all = append(all, rows[name]...)
		}
		if all == nil {
			p.t.Errorf("the reference found no scenario keys in %s", section.functions)
		}
		p.say("## %s", section.title)
		p.table("Key, Values, Meaning", all)
	}
	least, err := scenario.Parse("example", []byte("players: [{}, {}]"), catalog())
	must(p.t, err)
	p.say("## Defaults\n\nA file `example.yaml` with only `players: [{}, {}]` means this. A key that is missing here is off, or 0.\n\n```yaml\n%s```", least.Text())
}

// shownAs returns the text of an entry in a window's list of keys, with general words for what depends on the match.
func shownAs(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		return shownAs(e.X) + shownAs(e.Y)
	case *ast.CallExpr:
		return strings.ReplaceAll(shownAs(e.Args[0]), "%d", strconv.Itoa(len(models())))
	case *ast.Ident:
		return "attack"
	}
	return stringOf(e)
}

func writeKeys(p *referencePage) {
	p.say("In a window, `?` lists the keys that apply to the match on show. Letters go by their place on a US keyboard.")
	for _, window := range []struct{ title, function string }{{"The watch window", "watchKeys"}, {"The play window", "keys"}} {
		var rows [][]string
		for _, function := range p.code.functions("clients/internal/scene") {
			if function.Name.Name == window.function {
				pairs(function, "keyHelp", func(literal *ast.CompositeLit, _ []*ast.CompositeLit) {
					if key := shownAs(literal.Elts[0]); !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == key }) {
						rows = append(rows, []string{key, shownAs(literal.Elts[1])})
					}
				})
			}
		}
		if rows == nil {
			p.t.Errorf("the reference found no keys in the function %s", window.function)
		}
		p.say("## %s", window.title)
		p.table("Key, Does", rows)
	}
	p.say("## The page")
	p.table("Key, Does", p.scriptKeys("watch.js", "const actions = {"))
	p.say("## The page's address\n\nThese follow the `#`, as in `#scenario=duel&model=all`.")
	p.table("Key, Value", p.scriptKeys("address.js", "const blank = Object.freeze({"))
}

// scriptKeys lists the keys of an object in the page's JavaScript, each line of which is below its comment.
func (p *referencePage) scriptKeys(file, opening string) (rows [][]string) {
	text, err := os.ReadFile(filepath.Join(moduleRoot, "clients/internal/site/page", file))
	must(p.t, err)
	_, object, _ := strings.Cut(string(text), opening+"\n")
	commented := regexp.MustCompile(`^ */\*\* (?:@type \{.*?\} )?(.*) \*/\n(.*)\n`)
	for !strings.HasPrefix(strings.TrimSpace(object), "}") {
		entry := commented.FindStringSubmatch(object)
		if entry == nil {
			p.t.Fatalf("the reference needs a /** comment */ above each line of `%s` in %s", opening, file)
		}
		var keys []string
		for _, key := range regexp.MustCompile(`(?:^ *|'', )(\w+|' '): `).FindAllStringSubmatch(entry[2], -1) {
			keys = append(keys, strings.Replace(key[1], "' '", "Space", 1))
		}
		rows, object = append(rows, []string{inCode(keys...), entry[1]}), object[len(entry[0]):]
	}
	return rows
}
