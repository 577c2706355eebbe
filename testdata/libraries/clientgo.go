package libraries

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// ClientGo uses client-go's util/retry.
type ClientGo struct{}

func (ClientGo) DefaultRetry(_ context.Context, s Server) error {
	return retry.RetryOnConflict(retry.DefaultRetry, s.Ping)
}

func (ClientGo) DefaultBackoff(_ context.Context, s Server) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, s.Ping)
}

func (ClientGo) ChangedCopy(_ context.Context, s Server) error {
	b := retry.DefaultBackoff
	b.Steps = 6
	b.Jitter = 0
	return retry.RetryOnConflict(b, s.Ping)
}

func (ClientGo) AssignedThenChanged(_ context.Context, s Server) error {
	var b wait.Backoff
	b = retry.DefaultRetry
	b.Steps = 8
	return retry.RetryOnConflict(b, s.Ping)
}

func (ClientGo) Literal(_ context.Context, s Server) error {
	return retry.RetryOnConflict(wait.Backoff{Steps: 3, Duration: time.Second}, s.Ping)
}

func (ClientGo) NoSteps(_ context.Context, s Server) error {
	return retry.RetryOnConflict(wait.Backoff{Duration: time.Second, Factor: 2}, s.Ping)
}
