//go:build pinned

package libraries

// These need a server or are slow to build, so only their declarations are checked.
import (
	_ "cloud.google.com/go/datastore"
	_ "github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	_ "github.com/ydb-platform/ydb-go-sdk/v3/retry"
	_ "go.etcd.io/etcd/client/v3/concurrency"
)
