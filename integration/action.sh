#!/usr/bin/env bash
# The body of the GitHub Action in action.yml.
set -euo pipefail

# Keep this equal to the version in review/go.mod, which the tests run.
reviewdog=github.com/reviewdog/reviewdog/cmd/reviewdog@v0.21.0

if [[ $INPUT_REPORT != review && $INPUT_REPORT != annotations ]]; then
	printf 'retryvet: unknown report %q; the reports are review, annotations\n' "$INPUT_REPORT" >&2
	exit 2
fi

bin=$(mktemp -d "$RUNNER_TEMP/retryvet.XXXXXX")
# setup-go pins the toolchain to the project's, which may be older than these need.
install() { GOTOOLCHAIN=auto GOWORK=off GOFLAGS='' GOBIN=$bin go -C "$GITHUB_ACTION_PATH" install "$1"; }
install ./cmd/retryvet

cd -- "$INPUT_WORKING_DIRECTORY"
read -ra args <<<"${INPUT_ARGS//$'\n'/ }"
if [[ -n $INPUT_BASE ]]; then
	# With no merge base, as in a shallow clone, retryvet says what to do.
	base=$(git merge-base --end-of-options "$INPUT_BASE" HEAD 2>/dev/null) || base=$INPUT_BASE
	args=("-new-from-rev=$base" "${args[@]}")
fi

if [[ $INPUT_REPORT == annotations || $GITHUB_EVENT_NAME != pull_request* ]]; then
	exec "$bin/retryvet" -format=github "${args[@]}"
fi

install "$reviewdog"
status=0
"$bin/retryvet" -format=rdjsonl "${args[@]}" >"$bin/findings" || status=$?
# reviewdog deletes its comments on findings that are gone, so it must not see the empty report of a failed run.
if ((status < 2)) || [[ -s $bin/findings ]]; then
	# retryvet has chosen what is new; reviewdog's filter would drop findings on untouched lines.
	REVIEWDOG_GITHUB_API_TOKEN=$INPUT_TOKEN "$bin/reviewdog" -f=rdjsonl -name=retryvet \
		-reporter=github-pr-review -filter-mode=nofilter <"$bin/findings"
fi
exit "$status"
