// Package pacedstream hands the caller's stream to every pass of the governor.
// A second pass stores only the unread tail and reports success.
package pacedstream

import (
	"context"
	"fmt"
	"io"
	"strings"
)

func (s *Scan) Replace(ctx context.Context, src io.Reader) error {
	folder, name, ok := strings.Cut(s.path, "/")
	if !ok {
		return fmt.Errorf("scan %q has no folder", s.path)
	}
	var size int64
	var err error
	if err = s.archive.gov.Run(ctx, func() (bool, error) {
		size, err = s.archive.vault.PutScan(ctx, folder, name, src) // want "^spentinput: "
		return judge(err)
	}); err != nil {
		return err
	}
	s.size = size
	return nil
}
