package output

import (
	"bufio"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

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
	for _, f := range r.Findings {
		result := r.result(f)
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
		"fullDescription":  object{"text": strings.TrimSpace(description)},
		"help":             object{"text": doc, "markdown": doc},
	}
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
	region := r.region(at, length)
	if length == 0 { // with no end, a region runs to the end of its line
		delete(region, "endLine")
		delete(region, "endColumn")
	}
	return object{"physicalLocation": object{"artifactLocation": r.artifact(at.Path), "region": region}}
}

func (r *Report) region(at front.Position, length int) object {
	end := r.end(at, length)
	return object{"startLine": max(at.Line, 1), "startColumn": r.characterColumn(at), "endLine": max(end.Line, 1), "endColumn": r.characterColumn(end)}
}

func (r *Report) artifact(path string) object {
	uri := url.URL{Path: r.slashName(path)}
	if !filepath.IsAbs(r.Name(path)) {
		return object{"uri": uri.String(), "uriBaseId": "%SRCROOT%"}
	}
	uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	return object{"uri": uri.String()}
}
