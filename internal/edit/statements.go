package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// InsertBefore adds statements before one in a list, above its comments and its label.
func (e *Editor) InsertBefore(stmt ast.Stmt, text string) {
	stmt = e.listed(stmt)
	pos, _ := e.Extent(stmt, stmt)
	e.insertLines(pos, text)
}

// InsertAfter adds statements after one in a list.
func (e *Editor) InsertAfter(stmt ast.Stmt, text string) {
	stmt = e.listed(stmt)
	_, end := e.Extent(stmt, stmt)
	e.insertLines(end, text)
}

// Prepend adds statements at the start of a block.
func (e *Editor) Prepend(block *ast.BlockStmt, text string) {
	if len(block.List) == 0 {
		e.Append(block, text)
		return
	}
	e.InsertBefore(block.List[0], text)
}

// Append adds statements at the end of a block.
func (e *Editor) Append(block *ast.BlockStmt, text string) {
	if len(block.List) == 0 {
		e.insertLines(block.Rbrace, text)
		return
	}
	e.InsertAfter(block.List[len(block.List)-1], text)
}

func (e *Editor) insertLines(pos token.Pos, text string) {
	at := e.change(pos, pos, "").start
	broken := slices.ContainsFunc(e.changes, func(c change) bool { return c.end == at && strings.HasSuffix(c.text, "\n") })
	if !broken && !e.startsLine(pos) {
		text = "\n" + text
	}
	e.Insert(pos, strings.TrimSuffix(text, "\n")+"\n")
}

// listed returns the statement, or its label, as a member of a list.
func (e *Editor) listed(stmt ast.Stmt) ast.Stmt {
	if label, ok := e.Parent(stmt).(*ast.LabeledStmt); ok {
		return e.listed(label)
	}
	if _, i := e.Siblings(stmt); i < 0 {
		e.spoil()
	}
	return stmt
}

// Lines returns the source of the statements first to last with their comments, and no final newline.
func (e *Editor) Lines(first, last ast.Node) string {
	return strings.TrimSpace(e.TextRange(e.Extent(first, last)))
}

// Delete removes the statements or declarations first to last, with their comments.
func (e *Editor) Delete(first, last ast.Node) {
	pos, end := e.Extent(first, last)
	if e.spoiled {
		return
	}
	// A blank line would be left at the edge of the block.
	src := e.batch.src
	start, stop := src.offset(pos), src.offset(end)
	if block, ok := e.Parent(first).(*ast.BlockStmt); ok && pos != first.Pos() {
		if block.List[0] == first && src.blank(stop, src.nextLine(stop)) {
			stop = src.nextLine(stop)
		} else if block.List[len(block.List)-1] == last && src.blank(src.lineStart(start-1), start) {
			start = src.lineStart(start - 1)
		}
	}
	e.changes = append(e.changes, change{start, stop, ""})
}

// Cut deletes the statements first to last and returns their Lines, to be inserted elsewhere.
func (e *Editor) Cut(first, last ast.Node) string {
	e.Delete(first, last)
	return e.Lines(first, last)
}

// SetToken turns an assignment's ":=" into "=", or the other way round.
func (e *Editor) SetToken(assign *ast.AssignStmt, tok token.Token) {
	e.ReplaceRange(assign.TokPos, assign.TokPos+token.Pos(len(assign.Tok.String())), tok.String())
}
