package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// InFile reports whether a node is in the file being fixed. Only such nodes have text and can be changed.
func (e *Editor) InFile(n ast.Node) bool { return n != nil && e.batch.src.holds(n.Pos()) }

// Text returns the source of a node.
func (e *Editor) Text(n ast.Node) string { return e.TextRange(n.Pos(), n.End()) }

// TextRange returns the source between two positions.
func (e *Editor) TextRange(pos, end token.Pos) string {
	c := e.change(pos, end, "")
	return e.batch.src.slice(c.start, c.end)
}

// Capture returns the source between two positions as it would be after the edits that
// rewrite makes there. The file itself does not get them: this is for code that moves.
func (e *Editor) Capture(pos, end token.Pos, rewrite func()) string {
	c := e.change(pos, end, "")
	outer := e.changes
	e.changes = nil
	rewrite()
	text, ok := e.batch.src.apply(c.start, c.end, e.changes)
	e.changes = outer
	if !ok {
		return e.spoil()
	}
	return text
}

// Replace puts text in the place of a node.
func (e *Editor) Replace(n ast.Node, text string) { e.ReplaceRange(n.Pos(), n.End(), text) }

// Insert adds text at a position. Insertions at one position keep their order.
func (e *Editor) Insert(pos token.Pos, text string) { e.ReplaceRange(pos, pos, text) }

// ReplaceRange puts text in the place of the source between two positions.
func (e *Editor) ReplaceRange(pos, end token.Pos, text string) {
	e.changes = append(e.changes, e.change(pos, end, text))
}

func (e *Editor) change(pos, end token.Pos, text string) change {
	src := e.batch.src
	if !src.holds(pos) || !src.holds(end) || end < pos {
		return change{text: e.spoil()}
	}
	return change{src.offset(pos), src.offset(end), text}
}

// HasComments reports whether a comment starts between two positions.
func (e *Editor) HasComments(pos, end token.Pos) bool {
	return slices.ContainsFunc(e.File.Comments, func(c *ast.CommentGroup) bool { return pos <= c.Pos() && c.Pos() < end })
}

// Extent returns the range of the nodes first to last. If they have their lines to
// themselves, it covers those lines and the comments directly above.
func (e *Editor) Extent(first, last ast.Node) (pos, end token.Pos) {
	if !e.InFile(first) || !e.InFile(last) {
		e.spoil()
		return token.NoPos, token.NoPos
	}
	start, stop, _ := e.batch.extent(first.Pos(), last.End())
	return e.batch.src.file.Pos(start), e.batch.src.file.Pos(stop)
}

func (b *Batch) extent(pos, stop token.Pos) (start, end int, wholeLines bool) {
	src := b.src
	start, end = src.offset(pos), src.offset(stop)
	after := end
	if strings.HasPrefix(src.text[after:], ",") {
		after++
	}
	after = b.skipComments(after)
	if !src.startsLine(start) || !src.blank(after, src.nextLine(after)) {
		return start, end, false
	}
	start = src.lineStart(start)
	for _, group := range slices.Backward(b.file.Comments) {
		for _, comment := range slices.Backward(group.List) {
			if at := src.offset(comment.Pos()); at < start && src.startsLine(at) {
				if stop := src.commentEnd(comment); src.nextLine(stop) == start && src.blank(stop, start) {
					start = src.lineStart(at)
				}
			}
		}
	}
	return start, src.nextLine(after), true
}

// skipComments returns the end of the comments that follow an offset on its line.
func (b *Batch) skipComments(offset int) int {
	for _, group := range b.file.Comments {
		for _, comment := range group.List {
			if at := b.src.offset(comment.Pos()); offset <= at && at < b.src.nextLine(offset) && b.src.blank(offset, at) {
				offset = b.src.commentEnd(comment)
			}
		}
	}
	return offset
}

// AppendArg adds an argument to a call, on a line of its own if the last one has one.
func (e *Editor) AppendArg(call *ast.CallExpr, text string) {
	if call.Ellipsis.IsValid() {
		e.spoil()
	}
	e.appendTo(call.Args, call.Rparen, text)
}

// AppendElement adds an element to a composite literal.
func (e *Editor) AppendElement(lit *ast.CompositeLit, text string) {
	e.appendTo(lit.Elts, lit.Rbrace, text)
}

func (e *Editor) appendTo(list []ast.Expr, closing token.Pos, text string) {
	switch {
	case len(list) == 0:
		e.Insert(closing, text)
	case strings.Contains(e.TextRange(list[len(list)-1].End(), closing), "\n"):
		e.Insert(closing, text+",\n")
	default:
		e.Insert(list[len(list)-1].End(), ", "+text)
	}
}

// DeleteElement removes one expression from a list that commas separate, with its comments.
func (e *Editor) DeleteElement(list []ast.Expr, element ast.Expr) {
	i := slices.Index(list, element)
	pos, end := e.Extent(element, element)
	switch {
	case i < 0:
		e.spoil()
	case pos != element.Pos() || len(list) == 1:
		e.ReplaceRange(pos, end, "")
	case i > 0 && !e.HasComments(list[i-1].End(), pos) && (i == len(list)-1 || !e.startsLine(pos)):
		e.ReplaceRange(list[i-1].End(), end, "")
	case i < len(list)-1:
		e.ReplaceRange(pos, list[i+1].Pos(), "")
	default:
		e.spoil()
	}
}

func (e *Editor) startsLine(pos token.Pos) bool {
	return e.batch.src.startsLine(e.change(pos, pos, "").start)
}
