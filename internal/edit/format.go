package edit

import (
	"go/format"
	"slices"
	"strings"
)

// formatted turns a fix's changes into one replacement of whole, formatted lines for each
// declaration that it touches. Two fixes therefore never interleave: the second would rest
// on code that the first has changed.
func (b *Batch) formatted(changes []change) ([]change, bool) {
	var result []change
	for rest := sorted(changes); len(rest) > 0; {
		start, end := b.declarationLines(rest[0])
		n := 1
		for ; n < len(rest) && (rest[n].start < end || end == len(b.src.text)); n++ {
			_, further := b.declarationLines(rest[n])
			end = max(end, further)
		}
		edited, ok := b.src.apply(start, end, rest[:n])
		if !ok {
			return nil, false
		}
		text, ok := formatDeclarations(edited)
		if !ok {
			return nil, false
		}
		if text != b.src.slice(start, end) {
			result = append(result, b.src.narrow(change{start, end, text}, rest[0].start, rest[n-1].end))
		}
		rest = rest[n:]
	}
	return result, true
}

// declarationLines returns the lines of the declarations that a change touches, from the end of the one before.
func (b *Batch) declarationLines(c change) (start, end int) {
	start = b.src.nextLine(b.src.offset(b.file.Name.End()))
	for _, decl := range b.file.Decls {
		switch after := b.src.nextLine(b.src.offset(decl.End())); {
		case after <= c.start:
			start = after
		case after >= c.end:
			return start, after
		}
	}
	return start, len(b.src.text)
}

func formatDeclarations(text string) (string, bool) {
	const header = "package p\n"
	formatted, err := format.Source([]byte(header + "\n" + text))
	if err != nil {
		return "", false
	}
	result := strings.TrimPrefix(string(formatted), header)
	if !strings.HasPrefix(text, "\n") {
		result = strings.TrimPrefix(result, "\n")
	}
	return result, true
}

// narrow drops the lines that a change leaves as they are, outside the range from..to.
func (s *source) narrow(c change, from, to int) change {
	for _, line := range slices.Collect(strings.Lines(s.text[c.start:c.end])) {
		rest, same := strings.CutPrefix(c.text, toLF(line))
		if !same || c.start+len(line) > from {
			break
		}
		c.start, c.text = c.start+len(line), rest
	}
	for _, line := range slices.Backward(slices.Collect(strings.Lines(s.text[c.start:c.end]))) {
		rest, same := strings.CutSuffix(c.text, toLF(line))
		if !same || c.end-len(line) < to || rest != "" && !strings.HasSuffix(rest, "\n") {
			break
		}
		c.end, c.text = c.end-len(line), rest
	}
	return c
}
