package permanenterr

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
)

// refusalsComment explains a list of codes in the user's source.
const refusalsComment = "constraint violations and invalid values"

const modernc = "modernc.org/sqlite"

// driver is how one database driver's refusals are recognized.
type driver struct {
	engine catalog.Engine
	// path, pointer and errorType give the target of errors.As, and variable a name for it.
	path, pointer, errorType, variable string
}

var drivers = []driver{
	{catalog.PostgreSQL, "github.com/jackc/pgx/v5/pgconn", "*", "PgError", "pgErr"},
	{catalog.PostgreSQL, "github.com/jackc/pgconn", "*", "PgError", "pgErr"},
	{catalog.PostgreSQL, "github.com/lib/pq", "*", "Error", "pqErr"},
	{catalog.MySQL, "github.com/go-sql-driver/mysql", "*", "MySQLError", "mysqlErr"},
	{catalog.SQLite, "github.com/mattn/go-sqlite3", "", "Error", "sqliteErr"},
	{catalog.SQLite, modernc, "*", "Error", "sqliteErr"},
}

// driver returns the one driver within the package's reach that can have made the failure, or nil.
func (x fixer) driver() *driver {
	anyEngine := len(x.repeat.Matched()) == 0
	usable := slices.DeleteFunc(slices.Clone(drivers), func(d driver) bool {
		return !anyEngine && d.engine != x.failure.Engine || !x.CanImport(d.path)
	})
	if len(usable) != 1 || x.failure.Class == catalog.BadRequest {
		return nil
	}
	return &usable[0]
}

// onRefusal returns statements that take an action if err is a refusal, or "" if the driver is not known.
func (x fixer) onRefusal(at token.Pos, err, action string) string {
	d := x.driver()
	if d == nil || x.hopeless() != catalog.Refused {
		return ""
	}
	name := x.Fresh(at, d.variable, "driverErr")
	declaration := fmt.Sprintf("var %s %s%s\nif %s(%s, &%[1]s)", name, d.pointer, x.Qualified(at, d.path, d.errorType), x.Qualified(at, "errors", "As"), err)
	var cond string
	switch {
	case d.engine == catalog.MySQL:
		return fmt.Sprintf("%s {\nswitch %s.Number {\ncase %s: // %s\n%s\n}\n}", declaration, name, strings.Join(x.codes(d.engine), ", "), refusalsComment, action)
	case d.path == modernc: // its codes are extended ones, and their names are in another package
		return fmt.Sprintf("%s && %s.Code()&0xff == 19 {\n%s // SQLITE_CONSTRAINT, of any kind\n}", declaration, name, action)
	case d.engine == catalog.SQLite:
		return fmt.Sprintf("%s && %s.Code == %s {\n%s\n}", declaration, name, x.Qualified(at, d.path, "ErrConstraint"), action)
	case d.errorType == "PgError":
		cond = fmt.Sprintf(`%s(%s.Code, "23") || %[1]s(%[2]s.Code, "22")`, x.Qualified(at, "strings", "HasPrefix"), name)
	default:
		cond = fmt.Sprintf(`%s.Code.Class() == "23" || %[1]s.Code.Class() == "22"`, name)
	}
	return fmt.Sprintf("%s && (%s) {\n%s // %s\n}", declaration, cond, action, refusalsComment)
}

// codes lists an engine's hopeless failures as Go literals.
func (x fixer) codes(engine catalog.Engine) []string {
	var codes []string
	for _, f := range catalog.Failures {
		switch {
		case f.Engine != engine || !f.Class.Has(x.hopeless()):
		case engine == catalog.PostgreSQL:
			codes = append(codes, strconv.Quote(f.Codes[0]))
		default:
			codes = append(codes, strconv.FormatInt(f.Numbers[0], 10))
		}
	}
	slices.Sort(codes)
	return codes
}
