package driver

import (
	"fmt"
	"go/types"
	"io/fs"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/report"
)

// analyze runs the summarizer on a checked unit and, on a target, the reporter too.
func (r *run) analyze(u *unit, source *source, info *types.Info) (fact analysis.Fact, result *report.Result, err error) {
	summarizer := r.analyzer.Requires[0]
	summarize := analysis.Pass{
		Analyzer:          summarizer,
		Fset:              r.fset,
		Files:             source.files,
		Pkg:               u.types,
		TypesInfo:         info,
		TypesSizes:        r.sizes,
		Module:            u.Module,
		ReadFile:          u.readFile,
		Report:            func(analysis.Diagnostic) {}, // the result says more
		ImportPackageFact: u.importFact,
		ExportPackageFact: func(exported analysis.Fact) { fact = exported },
	}
	reporting := summarize
	summaries, err := summarizer.Run(&summarize)
	if err != nil || !u.Target {
		return fact, nil, err
	}
	reporting.Analyzer = r.analyzer
	reporting.ResultOf = map[*analysis.Analyzer]any{summarizer: summaries}
	value, err := r.analyzer.Run(&reporting)
	if err != nil {
		return nil, nil, err
	}
	result, ok := value.(*report.Result)
	if !ok {
		return nil, nil, fmt.Errorf("analyzer %s returned %T, not a result", r.analyzer, value)
	}
	return fact, result, nil
}

// readFile serves the unit's own files only, because no other is in its key.
func (u *unit) readFile(path string) ([]byte, error) {
	for i := range u.Files {
		if u.Files[i].Path == path {
			return u.Files[i].Read()
		}
	}
	return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
}
