package plaintext

import (
	"bytes"
	"encoding/json"
	"io"
)

// WriteJSON writes value and a newline; with an empty indent, on one line.
func WriteJSON(w io.Writer, value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// "##" occurs only in strings, where it could start a command in a CI log.
	_, err := w.Write(bytes.ReplaceAll(encoded.Bytes(), []byte("##"), []byte(`#\u0023`)))
	return err
}
