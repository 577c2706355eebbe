package libraries

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
)

// Terraform uses the plugin SDK's helper/retry.
type Terraform struct{}

func (Terraform) Context(ctx context.Context, s Server) error {
	return retry.RetryContext(ctx, 2*time.Minute, func() *retry.RetryError {
		if err := s.Ping(); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
}

func (Terraform) Short(_ context.Context, s Server) error {
	return retry.Retry(5*time.Second, func() *retry.RetryError {
		if err := s.Ping(); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
}

func (Terraform) NonRetryable(_ context.Context, s Server) error {
	return retry.Retry(time.Minute, func() *retry.RetryError {
		if err := s.Ping(); err != nil {
			return retry.NonRetryableError(err)
		}
		return nil
	})
}
