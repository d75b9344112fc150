package output

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/fnv"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/checkdoc"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// object is a SARIF object. The SARIF library checks the result in a test, but
// is not linked in: it brings an HTTP client and a schema validator, whose
// start-up every run would pay for.
type object = map[string]any

func writeSARIF(w *bufio.Writer, r *Report) error {
	rules, results, notifications := []object{}, []object{}, []object{}
	var ids []string
	for _, check := range r.Checks {
		ids = append(ids, check.Name)
		rules = append(rules, rule(check.Name, check.Doc))
	}
	repeats := map[string]int{}
	for _, f := range r.Findings {
		result := r.result(f)
		hash := r.lineHash(f)
		repeats[f.Path+hash]++
		result["partialFingerprints"] = object{"primaryLocationLineHash": fmt.Sprintf("%s:%d", hash, repeats[f.Path+hash])}
		if i := slices.Index(ids, f.Check); i >= 0 {
			result["ruleIndex"] = i
		}
		results = append(results, result)
	}
	for _, failure := range r.Failures {
		notifications = append(notifications, object{"level": "error", "message": message(r.Name(failure.Path) + ": " + failure.Message)})
	}
	return encode(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "hpcvet", "version": r.Version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(r.Failures) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

func rule(name, doc string) object {
	summary := checkdoc.Summary(doc)
	description, ok := checkdoc.Section(doc, "What it finds")
	if !ok {
		description = summary
	}
	return object{
		"id":               name,
		"shortDescription": object{"text": summary},
		"fullDescription":  object{"text": shortened(strings.TrimSpace(description))},
		"help":             object{"text": doc, "markdown": doc},
	}
}

// shortened cuts a description to what GitHub takes, at the end of a sentence if it can. The help has all of it.
func shortened(text string) string {
	const longest, more = 1024, " ..."
	if len(text) <= longest {
		return text
	}
	text = strings.ToValidUTF8(text[:longest-len(more)], "")
	if end := max(strings.LastIndex(text, ". "), strings.LastIndex(text, ".\n")); end > 0 {
		text = text[:end+1]
	}
	return text + more
}

// lineHash names a finding as a baseline does, so that it stays one alert when its line moves.
func (r *Report) lineHash(f finding.Finding) string {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%s %s", f.Check, bytes.Join(bytes.Fields(r.Sources.Line(f.Path, f.Line)), nil))
	return fmt.Sprintf("%016x", hash.Sum64())
}

// message escapes the brackets with which SARIF would make a link of source
// text, and the braces of its placeholders.
func message(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

func (r *Report) result(f finding.Finding) object {
	here := r.location(f.Position, f.Length)
	result := object{"ruleId": f.Check, "level": f.Level, "message": message(f.Message), "locations": []object{here}}
	var related, steps, fixes []object
	for i, note := range f.Notes {
		location := r.location(note.Position, 0)
		location["id"], location["message"] = i+1, message(note.Message)
		related = append(related, location)
		if note.Step {
			step := r.location(note.Position, 0)
			step["message"] = message(note.Message)
			steps = append(steps, object{"location": step})
		}
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if steps != nil {
		slices.Reverse(steps) // a flow runs towards the finding
		last := r.location(f.Position, f.Length)
		last["message"] = message(f.Message)
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": append(steps, object{"location": last})}}}}
	}
	for _, fix := range f.Fixes {
		fixes = append(fixes, r.fix(fix))
	}
	if fixes != nil {
		result["fixes"] = fixes
	}
	return result
}

func (r *Report) fix(fix finding.Fix) object {
	var changes []object
	for edits := fix.Edits; len(edits) > 0; {
		var replacements []object
		path := edits[0].Path
		for ; len(edits) > 0 && edits[0].Path == path; edits = edits[1:] {
			replacements = append(replacements, object{
				"deletedRegion":   r.region(edits[0].Position, edits[0].Length),
				"insertedContent": object{"text": edits[0].Text},
			})
		}
		changes = append(changes, object{"artifactLocation": r.artifact(path), "replacements": replacements})
	}
	return object{"description": message(fix.Title), "artifactChanges": changes, "properties": object{"safe": fix.Safe}}
}

func (r *Report) location(at front.Position, length int) object {
	if length == 0 { // GitHub wants an end for each region
		length = r.wordLength(at)
	}
	return object{"physicalLocation": object{"artifactLocation": r.artifact(at.Path), "region": r.region(at, length)}}
}

// wordLength measures the word at a place, or else the character.
func (r *Report) wordLength(at front.Position) int {
	line := r.Sources.Line(at.Path, at.Line)
	rest := line[min(max(at.Column-1, 0), len(line)):]
	word := len(rest) - len(bytes.TrimLeftFunc(rest, func(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }))
	_, character := utf8.DecodeRune(rest)
	return max(word, character)
}

func (r *Report) region(at front.Position, length int) object {
	end := r.end(at, length)
	return object{"startLine": max(at.Line, 1), "startColumn": r.characterColumn(at), "endLine": max(end.Line, 1), "endColumn": r.characterColumn(end)}
}

func (r *Report) artifact(path string) object {
	name := r.Name(path)
	if below, err := filepath.Rel(r.Root, path); err == nil && filepath.IsLocal(below) {
		name = below
	}
	uri := url.URL{Path: filepath.ToSlash(name)}
	if !filepath.IsAbs(name) {
		return object{"uri": uri.String(), "uriBaseId": "%SRCROOT%"}
	}
	uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	return object{"uri": uri.String()}
}
