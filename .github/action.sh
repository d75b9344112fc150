#!/usr/bin/env bash
# The work of action.yml. It gives hpcvet's status as an output, and fails only if it cannot start.
set -eo pipefail

fail() {
	echo "::error title=hpcvet::$1"
	exit 2
}

for switch in "$INPUT_SARIF" "$INPUT_HTML"; do
	[[ $switch == true || $switch == false ]] || fail "the inputs sarif and html are true or false"
done

out=$(mktemp -d "$RUNNER_TEMP/hpcvet.XXXXXX")

# xargs knows quotes, and unlike eval it runs nothing.
xargs printf '%s\0' <<<"$INPUT_ARGS" >"$out/args" || fail "the input args has a quote that is not closed"
args=()
while IFS= read -r -d '' arg; do
	[[ -z $arg ]] || args+=("$arg")
done <"$out/args"

program=$INPUT_PROGRAM
if [[ -z $program ]]; then
	program=$out/hpcvet$(go env GOEXE)
	CGO_ENABLED=0 GOWORK=off go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$program" ./cmd/hpcvet
fi

base=$INPUT_SINCE
if [[ $base == auto ]]; then
	base=$PULL_REQUEST_BASE
	# The event's base may be older than the one that the checkout has merged the pull request into.
	if [[ -n $base && $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
		base=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
	fi
fi
since=()
if [[ -n $base && $base != all ]]; then
	if ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
		depth=()
		[[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
		git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "${base#origin/}" ||
			fail "the commit to compare with could not be fetched; check out with fetch-depth: 0, or set since: all"
		base=$(git rev-parse FETCH_HEAD)
	fi
	since=("-since=$base")
fi

status=0
"$program" -format=github "${since[@]}" "${args[@]}" || status=$?

# The reports cover everything: code scanning closes the alerts that an upload lacks.
report() {
	local code=0
	"$program" -quiet "-format=$1" "${args[@]}" >"$out/hpcvet.$1" || code=$?
	((code < 2)) || status=$code
	[[ ! -s $out/hpcvet.$1 ]] || echo "$1=$out/hpcvet.$1" >>"$GITHUB_OUTPUT"
}
[[ $INPUT_SARIF == false ]] || report sarif
[[ $INPUT_HTML == false ]] || report html
echo "status=$status" >>"$GITHUB_OUTPUT"
