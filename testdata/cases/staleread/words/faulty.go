// Package words holds stale writes that no edit can repair safely.
package words

import (
	"context"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

type Mailer interface {
	Send(ctx context.Context, to string) error
}

// CallersChange would lose what the caller did to the object if it were loaded again.
func CallersChange(ctx context.Context, api coreclient.ConfigMapInterface, cm *corev1.ConfigMap) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
}

// InvertedWithoutChange would, with its test turned round, save the reloaded object as it is.
func InvertedWithoutChange(ctx context.Context, api coreclient.ConfigMapInterface, cm *corev1.ConfigMap) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, writeErr := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		if writeErr == nil {
			return nil
		}
		if newer, err := api.Get(ctx, cm.Name, metav1.GetOptions{}); err != nil {
			cm = newer
		} else {
			log.Print(err)
		}
		return writeErr
	})
}

// EffectBetween would mail in each attempt.
func EffectBetween(ctx context.Context, api coreclient.ConfigMapInterface, mail Mailer, name string) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if err := mail.Send(ctx, cm.Data["owner"]); err != nil {
		return err
	}
	cm.Data["told"] = "yes"
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
}

// NamedInFailure would use a nil object when the load failed.
func NamedInFailure(ctx context.Context, api coreclient.ConfigMapInterface, name string) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	cm.Data["state"] = "open"
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
	if err != nil {
		return fmt.Errorf("saving %s: %w", cm.UID, err)
	}
	return nil
}

// EarlyReturn would go on to mail when there was nothing to do.
func EarlyReturn(ctx context.Context, api coreclient.ConfigMapInterface, mail Mailer, name string) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if cm.Data["state"] == "open" {
		return nil
	}
	cm.Data["state"] = "open"
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	}); err != nil {
		return err
	}
	return mail.Send(ctx, name)
}

// Counted would count once for each attempt.
func Counted(ctx context.Context, api coreclient.ConfigMapInterface, name string, entries *int) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	*entries += len(cm.Data)
	cm.Data["counted"] = "yes"
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
}
