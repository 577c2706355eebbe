package backoff

import "github.com/retryvet/retryvet/internal/edit"

func (f fault) fix(*edit.Editor) bool { return false }
