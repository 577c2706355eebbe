// Package sectionreader: each segment has one reader, which nothing seeks back,
// so a segment that is sent again after a 5xx goes out with no bytes left in it.
package sectionreader

import (
	"context"
	"fmt"
	"io"
)

func (u *Upload) Send(ctx context.Context, video io.ReaderAt, size int64) error {
	for off := int64(0); off < size; off += segmentSize {
		segment := io.NewSectionReader(video, off, min(segmentSize, size-off))
		err := u.gate.Call(ctx, func() (bool, error) {
			code, err := u.sendSegment(ctx, off, segment) // want "^spentinput: "
			return code >= 500, err
		})
		if err != nil {
			return fmt.Errorf("segment at %d: %w", off, err)
		}
	}
	return nil
}

func (u *Upload) sendSegment(ctx context.Context, off int64, segment io.ReadSeeker) (int, error) {
	req, err := u.request(ctx, off, segment)
	if err != nil {
		return 0, err
	}
	return u.outcome(req)
}
