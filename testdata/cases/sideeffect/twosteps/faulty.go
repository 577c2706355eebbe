// Package twosteps puts two steps in one repeated function. While the API
// server refuses the deletion, the owner gets the farewell mail again on every pass.
package twosteps

import (
	"context"
	"errors"
	"fmt"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

func Expire(ctx context.Context, api coreclient.NamespaceInterface, mail *Mailer, owners map[string]string) error {
	var failures []error
	for sandbox, owner := range owners {
		err := retry.OnError(briefly, mayPass, func() error {
			if err := mail.SendMail(ctx, owner, sandbox+" has expired"); err != nil { // want "sideeffect: "
				return fmt.Errorf("telling the owner: %w", err)
			}
			log.Printf("told the owner of %s", sandbox)

			if err := api.Delete(ctx, sandbox, metav1.DeleteOptions{}); err != nil {
				return fmt.Errorf("deleting %s: %w", sandbox, err)
			}
			return nil
		})
		if err != nil {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}
