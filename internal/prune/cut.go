package prune

import "bytes"

// A cut is a stretch of source that the parser need not see: the body of the
// function declared at offset decl or, if that is noDecl, a comment or a table.
type cut struct{ decl, start, end int }

const noDecl = -1

// minTable is the size in bytes from which a literal that names nothing is a
// table of data, such as Unicode ranges, and no longer a setting.
const minTable = 4096

// findCuts returns the line comments after the package keyword, the bodies of
// declared functions and the elements of tables, in order. It tells only
// brackets, literals, comments and words apart, which is many times faster
// than go/scanner.
func findCuts(src []byte) []cut {
	var (
		cuts     []cut
		depth    int
		decl     = noDecl // the function whose signature is being read
		last     []byte   // the previous token
		mayStart bool     // a declaration may start here
		counted  bool     // this declaration may have a [...]T, whose type depends on its elements
	)
	for at := len(src) - len(bytes.TrimPrefix(src, []byte("\ufeff"))); at < len(src); {
		end := at + 1
		switch char := src[at]; char {
		case ' ', '\t', '\r':
			at++
			continue
		case '\n', ';':
			if depth == 0 && (char == ';' || endsStatement(last)) {
				decl, mayStart, counted = noDecl, true, false
			}
			at++
			continue
		case '/':
			if end = skipComment(src, at); end > at+1 {
				// Before the first token, a //go:build line can set the file's Go version.
				if src[at+1] == '/' && last != nil {
					cuts = append(cuts, cut{noDecl, at, end})
				}
				at = end
				continue
			}
		case '"', '\'', '`':
			end = skipLiteral(src, at)
		case '{':
			if depth == 0 && decl != noDecl && string(last) != "struct" && string(last) != "interface" {
				if end = skipBlock(src, at); end == at {
					return cuts // the parser will object
				}
				cuts = append(cuts, cut{decl, at, end})
				decl = noDecl
			} else if table := skipData(src, at); table-at >= minTable && !counted && decl == noDecl {
				cuts = append(cuts, cut{noDecl, at + 1, table - 1})
				end = table
			} else {
				depth++
			}
		case '.':
			counted = counted || bytes.HasPrefix(src[at:], []byte("..."))
		case '(', '[':
			depth++
		case ')', ']', '}':
			depth--
		default:
			for isWordByte(char) && end < len(src) && isWordByte(src[end]) {
				end++
			}
			if mayStart && string(src[at:end]) == "func" {
				decl = at
			}
		}
		last, mayStart, at = src[at:end], false, end
	}
	return cuts
}

// endsStatement reports whether a newline after the token stands for a semicolon.
func endsStatement(token []byte) bool {
	if len(token) == 0 {
		return false
	}
	switch char := token[len(token)-1]; char {
	case ')', ']', '}', '"', '\'', '`':
		return true
	default:
		return isWordByte(char) && string(token) != "chan" && string(token) != "func"
	}
}

func isWordByte(char byte) bool {
	return char|0x20-'a' < 26 || char-'0' < 10 || char == '_' || char >= 0x80
}

var mattersInBlock = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// skipBlock returns the end of the block that opens at start, or start if it has none.
func skipBlock(src []byte, start int) int {
	depth := 0
	for at := start; at < len(src); at++ {
		if !mattersInBlock[src[at]] {
			continue
		}
		switch src[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '/':
			at = skipComment(src, at) - 1
		default:
			at = skipLiteral(src, at) - 1
		}
	}
	return start
}

// skipData returns the end of the block that opens at start if it holds no name, and otherwise start.
func skipData(src []byte, start int) int {
	depth := 0
	for at := start; at < len(src); at++ {
		switch char := src[at]; {
		case char == '{':
			depth++
		case char == '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case char == '/':
			at = skipComment(src, at) - 1
		case char == '"' || char == '\'' || char == '`':
			at = skipLiteral(src, at) - 1
		case isWordByte(char) && char-'0' >= 10 && !isWordByte(src[at-1]):
			return start
		}
	}
	return start
}

// skipComment returns the end of the comment, or of the lone slash, at start.
func skipComment(src []byte, start int) int {
	rest := src[start+1:]
	switch {
	case len(rest) == 0:
	case rest[0] == '/':
		if length := bytes.IndexByte(rest, '\n'); length >= 0 {
			return start + 1 + length
		}
		return len(src)
	case rest[0] == '*':
		if length := bytes.Index(rest[1:], []byte("*/")); length >= 0 {
			return start + len("/**/") + length
		}
		return len(src)
	}
	return start + 1
}

// skipLiteral returns the end of the string or rune that opens at start.
func skipLiteral(src []byte, start int) int {
	quote := src[start]
	for at := start + 1; at < len(src); at++ {
		switch char := src[at]; {
		case char == quote:
			return at + 1
		case char == '\\' && quote != '`':
			at++
		}
	}
	return len(src)
}

// apply returns src with only the newlines of each cut, so that lines keep their numbers.
func apply(src []byte, cuts []cut) []byte {
	size := len(src)
	for _, cut := range cuts {
		size -= cut.end - cut.start - countLines(src[cut.start:cut.end])
	}
	text, kept := make([]byte, 0, size), 0
	for _, cut := range cuts {
		text = append(text, src[kept:cut.start]...)
		for range countLines(src[cut.start:cut.end]) {
			text = append(text, '\n')
		}
		kept = cut.end
	}
	return append(text, src[kept:]...)
}

func countLines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
