// Package blockcopy draws each block from the source inside the repeated step.
// When a block is refused, the following block is stored at its offset.
package blockcopy

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
)

func Stream(rec Recorder, src io.Reader, size int64) error {
	for offset := int64(0); offset < size; offset += blockSize {
		n := min(blockSize, size-offset)
		err := persist(func() error {
			var form bytes.Buffer
			w := multipart.NewWriter(&form)
			part, err := w.CreateFormFile("block", "audio")
			if err != nil {
				return err
			}
			if _, err = io.CopyN(part, src, n); err != nil { // want "^spentinput: "
				return err
			}
			if err = w.Close(); err != nil {
				return err
			}
			return rec.PutBlock(offset, w.FormDataContentType(), form.Bytes())
		})
		if err != nil {
			return fmt.Errorf("block at %d: %w", offset, err)
		}
	}
	return nil
}
