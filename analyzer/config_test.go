package analyzer_test

import (
	"flag"
	"reflect"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/clitest"
)

func TestValidConfigs(t *testing.T) {
	for _, config := range []analyzer.Config{
		{},
		{Enable: []string{"insidetx", "backoff"}, Disable: []string{"backoff"}},
		{MaxWait: "1m30s"},
		{Retries: []string{"example.com/db.Retry", "service.Do"}, Idempotent: []string{"gopkg.in/bus.v2.Conn.Put"}, Effect: []string{"net/smtp.SendMail"}},
	} {
		if err := config.Validate(); err != nil {
			t.Errorf("%+v: %v", config, err)
		}
	}
}

func TestInvalidConfigsNameTheSetting(t *testing.T) {
	for _, test := range []struct {
		config analyzer.Config
		want   []string
	}{
		{analyzer.Config{Enable: []string{"insidetx", "InsideTx"}}, []string{`"InsideTx"`, "insidetx, staleread"}},
		{analyzer.Config{Disable: []string{"all"}}, []string{`"all"`, "deadretry"}},
		{analyzer.Config{MaxWait: "30"}, []string{"max-wait", `"30"`}},
		{analyzer.Config{MaxWait: "0s"}, []string{"max-wait", `"0s"`}},
		{analyzer.Config{MaxWait: "-1s"}, []string{"max-wait", `"-1s"`}},
		{analyzer.Config{Retries: []string{"Retry"}}, []string{`"Retry"`, "import/path.Func"}},
		{analyzer.Config{Idempotent: []string{"example.com/bus"}}, []string{`"example.com/bus"`}},
		{analyzer.Config{Effect: []string{"example.com/bus."}}, []string{`"example.com/bus."`}},
		{analyzer.Config{Effect: []string{"(*example.com/bus.Conn).Send"}}, []string{"import/path.Type.Method"}},
	} {
		if err := test.config.Validate(); err == nil {
			t.Errorf("%+v is accepted", test.config)
		} else {
			clitest.Contains(t, err.Error(), test.want...)
		}
	}
}

func TestFlagsFillConfig(t *testing.T) {
	var got analyzer.Config
	flags := flag.NewFlagSet("retryvet", flag.ContinueOnError)
	got.RegisterFlags(flags)
	arguments := "-enable=insidetx,backoff, -enable=budget -disable=budget -strict -max-wait=2s -tests -generated -retries=a.R -idempotent=a.I -effect=a.E"
	if err := flags.Parse(strings.Fields(arguments)); err != nil {
		t.Fatal(err)
	}
	want := analyzer.Config{
		Enable: []string{"insidetx", "backoff", "budget"}, Disable: []string{"budget"}, Strict: true, MaxWait: "2s", Tests: true, Generated: true,
		Retries: []string{"a.R"}, Idempotent: []string{"a.I"}, Effect: []string{"a.E"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
