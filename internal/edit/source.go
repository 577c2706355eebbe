package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// source is the text of a file, as it is on disk.
type source struct {
	text    string
	file    *token.File
	newline string
}

// change replaces a range of bytes. Its text has LF line endings.
type change struct {
	start, end int
	text       string
}

// readSource returns nil unless positions in the syntax are offsets in a file that the user
// edits. They are not under a line directive, which cgo also writes.
func readSource(pass *analysis.Pass, file *ast.File) *source {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//line ") || strings.HasPrefix(comment.Text, "/*line ") {
				return nil
			}
		}
	}
	positions := pass.Fset.File(file.FileStart)
	if pass.ReadFile == nil || !strings.HasSuffix(positions.Name(), ".go") {
		return nil
	}
	content, err := pass.ReadFile(positions.Name())
	if err != nil || len(content) != positions.Size() {
		return nil
	}
	s := &source{text: string(content), file: positions, newline: "\n"}
	if 2*strings.Count(s.text, "\r\n") > strings.Count(s.text, "\n") {
		s.newline = "\r\n"
	}
	return s
}

func (s *source) holds(pos token.Pos) bool {
	return s.file.Base() <= int(pos) && int(pos) <= s.file.Base()+s.file.Size()
}

func (s *source) offset(pos token.Pos) int { return s.file.Offset(pos) }

func (s *source) slice(start, end int) string { return toLF(s.text[start:end]) }

func (s *source) lineStart(offset int) int { return strings.LastIndexByte(s.text[:offset], '\n') + 1 }

// nextLine returns the start of the line after the one that holds offset.
func (s *source) nextLine(offset int) int {
	if i := strings.IndexByte(s.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(s.text)
}

func (s *source) blank(start, end int) bool { return strings.TrimSpace(s.text[start:end]) == "" }

func (s *source) startsLine(offset int) bool { return s.blank(s.lineStart(offset), offset) }

// commentEnd is not Comment.End, which falls short by the carriage returns in the comment.
func (s *source) commentEnd(c *ast.Comment) int {
	start := s.offset(c.Pos())
	if strings.HasPrefix(c.Text, "/*") {
		return start + 2 + strings.Index(s.text[start+2:], "*/") + 2
	}
	return start + len(c.Text)
}

// apply returns a range of the text with the changes made, unless they overlap or lie outside it.
func (s *source) apply(start, end int, changes []change) (string, bool) {
	var result strings.Builder
	for _, c := range sorted(changes) {
		if c.start < start || c.end > end {
			return "", false
		}
		result.WriteString(s.slice(start, c.start) + c.text)
		start = c.end
	}
	return result.String() + s.slice(start, end), true
}

func (s *source) textEdits(changes []change) []analysis.TextEdit {
	var edits []analysis.TextEdit
	for _, c := range sorted(changes) {
		text := strings.ReplaceAll(c.text, "\n", s.newline)
		edits = append(edits, analysis.TextEdit{Pos: s.file.Pos(c.start), End: s.file.Pos(c.end), NewText: []byte(text)})
	}
	return edits
}

// clashes also holds for two insertions at one place, which drivers may order differently.
func (c change) clashes(other change) bool {
	return c.start < other.end && other.start < c.end || c.start == other.start && c.end == other.end
}

func sorted(changes []change) []change {
	return slices.SortedStableFunc(slices.Values(changes), func(a, b change) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
