package lessonfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// markdown has no parser for HTML, which therefore stays text.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100), util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400), util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600), util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800), util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(extension.NewTaskCheckBoxParser(), 0), util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewEmphasisParser(), 500), util.Prioritized(braceParser{}, 600),
	),
	parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
)

// braces is {FIGURE}, or the {#NAME} of a section.
type braces struct {
	ast.BaseInline
	name string
}

var (
	bracesKind = ast.NewNodeKind("Braces")
	inBraces   = regexp.MustCompile(`^\{([^{}\n]+)\}`)
)

func (*braces) Kind() ast.NodeKind              { return bracesKind }
func (b *braces) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

type braceParser struct{}

func (braceParser) Trigger() []byte { return []byte{'{'} }

func (braceParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found := inBraces.FindSubmatch(line)
	if found == nil {
		return nil
	}
	block.Advance(len(found[0]))
	return &braces{name: strings.TrimSpace(string(found[1]))}
}

// prose reads the Markdown of one file of a lesson.
type prose struct {
	*file
	draft *draft
	// source has blank lines in place of the front matter.
	source []byte
	// fixed names the part that is being read, if it may have no figures.
	fixed string
}

func (p *prose) at(n ast.Node) place {
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	return place{p.file, 1 + bytes.Count(p.source[:max(n.Pos(), 0)], []byte("\n"))}
}

func (p *prose) read(out *lesson.Text) {
	document := markdown.Parse(text.NewReader(p.source))
	title, isHeading := document.FirstChild().(*ast.Heading)
	if !isHeading || title.Level != 1 {
		place{p.file, 1 + bytes.Count(p.source, []byte("\n")) - bytes.Count(bytes.TrimLeft(p.source, " \n"), []byte("\n"))}.failf("begin the text with its title, as in # Lockstep")
		return
	}
	p.fixed = "the title"
	if out.Title, p.fixed = plain(p.children(title, 0)), ""; out.Title == "" {
		p.at(title).failf("the title is empty")
	}
	out.Intro, out.Sections = []lesson.Node{}, []lesson.Section{}
	body, asked := &out.Intro, place{}
	for n := title.NextSibling(); n != nil; n = n.NextSibling() {
		heading, isHeading := n.(*ast.Heading)
		list, isList := n.(*ast.List)
		switch {
		case isHeading && heading.Level <= 2:
			out.Sections = append(out.Sections, p.section(heading, out.Sections))
			if body = &out.Sections[len(out.Sections)-1].Body; p.fixed != "" {
				asked = p.at(heading)
			}
		case isList && p.fixed != "":
			out.Sections[len(out.Sections)-1].Answers = p.answers(list)
		default:
			*body = append(*body, p.node(n, 0))
		}
	}
	for _, section := range out.Sections {
		if section.Name == lesson.Guess && !slices.ContainsFunc(section.Answers, func(a lesson.Answer) bool { return a.Right }) {
			asked.failf("the question needs a list of answers, with - [x] before the right one and - [ ] before the others")
		}
	}
	for _, outcome := range p.draft.Outcomes {
		if !slices.ContainsFunc(out.Sections, func(s lesson.Section) bool { return s.Name == outcome.Name }) {
			p.at(title).failf("nothing tells the outcome %s; add a section, as in ## What happened {#%[1]s}", outcome.Name)
		}
	}
}

func (p *prose) section(heading *ast.Heading, before []lesson.Section) lesson.Section {
	section := lesson.Section{Body: []lesson.Node{}}
	if last, ok := heading.LastChild().(*braces); ok && strings.HasPrefix(last.name, "#") {
		section.Name = last.name[1:]
		heading.RemoveChild(heading, last)
		known := []string{lesson.Guess}
		for _, outcome := range p.draft.Outcomes {
			known = append(known, outcome.Name)
		}
		if !slices.Contains(known, section.Name) {
			p.at(heading).check(scenario.Unknown("outcome", section.Name, known))
		} else if slices.ContainsFunc(before, func(s lesson.Section) bool { return s.Name == section.Name }) {
			p.at(heading).failf("there is a section {#%s} already", section.Name)
		}
	}
	if p.fixed = ""; section.Name == lesson.Guess {
		p.fixed = "the question"
	}
	section.Heading = p.children(heading, 0)
	return section
}

func (p *prose) answers(list *ast.List) (answers []lesson.Answer) {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item.ChildCount() != 1 {
			p.at(item).failf("an answer is one paragraph")
			break
		}
		box, _ := item.FirstChild().FirstChild().(*tables.TaskCheckBox)
		if box != nil {
			item.FirstChild().RemoveChild(item.FirstChild(), box)
		}
		answers = append(answers, lesson.Answer{Words: p.children(item.FirstChild(), 0), Right: box != nil && box.IsChecked})
	}
	return answers
}

func plain(nodes []lesson.Node) (words string) {
	for _, n := range nodes {
		if words += plain(n.Children); n.Kind == "text" {
			words += n.Text
		}
	}
	return words
}

func (p *prose) children(parent ast.Node, depth int) []lesson.Node {
	const deepest = 20
	nodes := []lesson.Node{}
	if depth > deepest {
		p.at(parent).failf("this is nested more than %d deep", deepest)
		return nodes
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		nodes = append(nodes, p.node(n, depth+1))
	}
	return nodes
}

var tags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindTextBlock: "span", ast.KindHeading: "h3", ast.KindBlockquote: "blockquote", ast.KindList: "ul", ast.KindListItem: "li",
	ast.KindEmphasis: "em", ast.KindCodeSpan: "code", tables.KindTable: "table", tables.KindTableHeader: "tr", tables.KindTableRow: "tr", tables.KindTableCell: "td",
}

var allowedLink = regexp.MustCompile(`^(https?://|#)`)

func words(text string) lesson.Node { return lesson.Node{Kind: "text", Text: text} }

func (p *prose) node(n ast.Node, depth int) lesson.Node {
	out := lesson.Node{Kind: tags[n.Kind()]}
	switch n := n.(type) {
	case *ast.Text:
		typed := n.Value(p.source)
		if !n.IsRaw() {
			typed = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(typed)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return words(string(typed) + " ")
		}
		return words(string(typed))
	case *tables.TaskCheckBox:
		return words(map[bool]string{false: "☐ ", true: "☑ "}[n.IsChecked])
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return lesson.Node{Kind: "pre", Children: []lesson.Node{words(string(n.Lines().Value(p.source)))}}
	case *braces:
		return p.figure(n)
	case *ast.Image:
		p.at(n).failf("a lesson cannot hold an image; its picture is the run")
	case *ast.Link:
		if out.Kind, out.Text = "a", string(n.Destination); !allowedLink.MatchString(out.Text) {
			p.at(n).failf("a link must begin with https://, http:// or #lesson=")
		}
	case *ast.List:
		if n.IsOrdered() {
			out.Kind = "ol"
		}
	case *ast.Emphasis:
		if n.Level > 1 {
			out.Kind = "strong"
		}
	case *tables.TableCell:
		if n.Parent().Kind() == tables.KindTableHeader || n.PreviousSibling() == nil {
			out.Kind = "th"
		}
	}
	out.Children = p.children(n, depth)
	return out
}

func (p *prose) figure(b *braces) lesson.Node {
	at := p.at(b)
	switch {
	case strings.HasPrefix(b.name, "#"):
		at.failf("{%s} belongs at the end of a heading that begins with ##", b.name)
	case p.fixed != "":
		at.failf("%s does not change with the run, so it can have no figure; write \\{ for a brace", p.fixed)
	}
	if p.draft.figures = append(p.draft.figures, mention{at, b.name}); !slices.Contains(p.draft.Figures, b.name) {
		p.draft.Figures = append(p.draft.Figures, b.name)
	}
	return lesson.Node{Kind: "figure", Text: b.name}
}
