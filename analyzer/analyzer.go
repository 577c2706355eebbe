// Package analyzer is retryvet as a go/analysis Analyzer.
package analyzer

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/summary"
)

// Analyzer runs the default rules. Its flags change the settings.
var Analyzer = New(Config{})

// New returns an analyzer with the given settings. It has no facts of its own,
// so on dependencies a driver need only run the analyzer that it requires.
func New(config Config) *analysis.Analyzer {
	summaries := summary.NewAnalyzer(summary.Declarations{Retries: &config.Retries, Idempotent: &config.Idempotent, Effect: &config.Effect})
	analyzer := &analysis.Analyzer{
		Name:       "retryvet",
		Doc:        "find misplaced and unsafe retries",
		Requires:   []*analysis.Analyzer{summaries},
		ResultType: reflect.TypeFor[*report.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			if err := config.Validate(); err != nil {
				return nil, err
			}
			return run(pass, &config, pass.ResultOf[summaries].(*summary.Result).Index(config.Tests)), nil
		},
	}
	config.RegisterFlags(&analyzer.Flags)
	return analyzer
}
