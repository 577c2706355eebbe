package driver

import (
	"encoding/json"
	"fmt"
	"go/types"
	"io/fs"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/report"
)

// analyze runs the summarizer on a checked unit and, on a target, the reporter too.
func (r *run) analyze(u *unit, source *source, info *types.Info) (fact []byte, result *report.Result, err error) {
	summarizer := r.analyzer.Requires[0]
	var factErr error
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
		// Unlike gob, JSON gives the same bytes in every process.
		ExportPackageFact: func(exported analysis.Fact) { fact, factErr = json.Marshal(exported) },
	}
	reporting := summarize
	summaries, err := summarizer.Run(&summarize)
	switch {
	case err != nil:
		return nil, nil, err
	case factErr != nil || !u.Target:
		return fact, nil, factErr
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

// importFact copies the fact of a direct import into fact.
func (u *unit) importFact(pkg *types.Package, fact analysis.Fact) bool {
	for _, imported := range u.imports {
		if imported.types != pkg || len(imported.entry.Fact) == 0 {
			continue
		}
		imported.decodeFact.Do(func() {
			imported.fact = reflect.New(reflect.TypeOf(fact).Elem()).Interface().(analysis.Fact)
			if err := json.Unmarshal(imported.entry.Fact, imported.fact); err != nil {
				panic(fmt.Errorf("the fact of %s does not survive JSON: %w", imported.Path, err))
			}
		})
		reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(imported.fact).Elem())
		return true
	}
	return false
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
