// Package datamove words the faults that the residence pass finds, for the checks of both directive models.
package datamove

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/residence"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Words are a model's names for the directives that mend a fault.
type Words struct {
	// UpdateHost and UpdateDevice bring a copy up to date, and Wait waits for queued work.
	UpdateHost, UpdateDevice, Wait string
	// CopyBothWays returns the edit that makes a clause which only copies out copy in as well, if it is one.
	CopyBothWays func(*front.Clause) (unit.Edit, bool)
}

// Report reports one fault.
func Report(u *unit.Reading, f residence.Fault, words Words) {
	level := unit.Warning
	if f.Tested {
		level = unit.Strict // a test of the copy fails by itself if the values are wrong
	}
	var finding *unit.Finding
	report := func(format string, args ...any) *unit.Finding {
		if finding = u.Reportf(level, f.At.Pos(), format, args...); f.Site != nil {
			finding.Notef(f.Site.Node.Pos(), "in this call of '%s'", f.Site.Func.Name)
		}
		return finding
	}
	const deleted = "it is deleted here"
	switch f.Kind {
	case residence.StaleOnHost:
		report("the host reads old values of '%s': the device has changed its copy, and no %s brings that back", f.Name, words.UpdateHost).
			Notef(f.Cause, "the device writes it here")
	case residence.NeverCopied:
		report("the host reads old values of '%s': what the device wrote was never copied back", f.Name).Notef(f.Cause, "the device writes it here")
		noteLife(finding, f)
	case residence.StaleOnDevice:
		report("the device reads old values of '%s': the host has changed its copy, and no %s sends that over", f.Name, words.UpdateDevice).
			Notef(f.Cause, "the host writes it here")
		if f.Held {
			finding.Notef(f.Mapping.Item.Pos(), "it has been on the device since here, so later clauses copy nothing")
		}
	case residence.Unset:
		noteEmptyRoom(report("the device reads '%s', but no values were copied to it", f.Name), f.Mapping, words)
	case residence.ResultLost:
		noteLife(report("what the device writes to '%s' is lost: it is not copied back", f.Name), f)
	case residence.UsedDeleted:
		report("the device uses '%s' after its copy was deleted", f.Name).Notef(f.Removed, deleted)
	case residence.PointerOnHost:
		report("the device follows a pointer in '%s' to '%s', which is only on the host", u.Spelled(f.Mapping.Item), f.Name).
			Notef(f.Mapping.Item.Pos(), "this copies the pointer, but not what it points to")
	case residence.NotMapped:
		report("the device uses '%s', but nothing maps the memory that it points to", f.Name).Notef(f.Cause, "it is allocated on the host here")
	case residence.NotPresent:
		if f.Removed == front.NoPos {
			report("'%s' must be on the device here, but nothing has put it there", f.Name)
		} else {
			report("'%s' must be on the device here, but its copy has been deleted", f.Name).Notef(f.Removed, deleted)
		}
	case residence.UpdateDeleted:
		report("this update of '%s' does nothing, because its copy on the device has been deleted", f.Name).Notef(f.Removed, deleted)
	case residence.CopyPending:
		verb, direction := map[bool]string{false: "reads", true: "changes"}[f.Writes], map[bool]string{false: "back", true: "to the device"}[f.ToDevice]
		report("the host %s '%s' while it may still be copied %s: there is no %s before this", verb, f.Name, direction, words.Wait).
			Notef(f.Cause, "the copy is queued here")
	case residence.KernelPending:
		report("'%s' is used while a kernel that was queued earlier may still be writing it: nothing waits for that kernel", f.Name).
			Notef(f.Cause, "the kernel is queued here")
	case residence.Deallocated:
		report("'%s' has been deallocated, so this cannot find its copy on the device, which stays there", f.Name).Notef(f.Removed, "it is deallocated here; do that after the directive")
	case residence.FreedMapping:
		report("'%s' is given the device's copy of mapped data, which it did not allocate; the mapping stays, and points to freed memory", f.Name)
	case residence.SectionTooLong:
		report("'%s' reaches element %s, but '%s' has only %s; the second number of a section is a count of elements", u.Spelled(f.At), f.Element, f.Name, f.Limit).
			Notef(f.Cause, "it is allocated here")
	case residence.OutsideSection:
		first, last := f.Mapping.Elements()
		report("'%s' reaches element %s on the device, but only '%s' is there", u.Spelled(f.At), f.Element, u.Spelled(f.Mapping.Item)).
			Notef(f.Mapping.Item.Pos(), "elements %s to %s are mapped here", first, last)
	}
}

// noteLife points at both ends of the device's copy.
func noteLife(finding *unit.Finding, f residence.Fault) {
	if f.Mapping != nil {
		finding.Notef(f.Mapping.Item.Pos(), "it is mapped here")
	}
	finding.Notef(f.Removed, "the device's copy ends here")
}

func noteEmptyRoom(finding *unit.Finding, m *residence.Mapping, words Words) {
	if m.Clause == nil {
		finding.Notef(m.Item.Pos(), "this only makes room for it")
		return
	}
	finding.Notef(m.Item.Pos(), "this clause only makes room for it on entry")
	if edit, ok := words.CopyBothWays(m.Clause); ok && len(m.Clause.Items) == 1 {
		finding.Fix(unit.Unsafe, "copy it both ways", edit)
	}
}
