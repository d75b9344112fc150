package resultfile

import "strings"

// checksOf1 are the checks of the release that wrote version 1.
const checksOf1 = `
accargument accatomic accblock accclause accdatamove accdeclare accdefaultnone accdeprecated acclink accloop
acclooprace accnesting accreductionrace accsharedrace accsharing accsyntax accvalue accversion cudaarch
cudabarrier cudabounds cudacall cudacopy cudadeclare cudafeature cudafree cudaglobalrace cudalaunch cudalink
cudamemory cudaoverflow cudapointer cudasharedrace cudasync cudaunchecked cudavariable cudawarpmask
cudawarpsize ignoredpragma ompallocate ompargument ompatomic ompbarrierrace ompblock ompcallrace ompclause
ompcontainerrace ompdatamove ompdeadlock ompdeclare ompdefaultnone ompdeprecated ompexception omplink
omplockrace omploop omplooprace ompmap ompnesting ompreduction ompreductionrace ompsharedrace ompsharing
ompsyntax omptaskrace ompteam ompvalue ompvariant ompversion`

// migrateFrom1 says which checks the build had, so that its files link with those
// of a build that has more. Its units have no summaries and no flags, so they take
// no part in the second round; their facts are linked as they were.
func migrateFrom1(c *Contents) {
	c.Settings.Known = joined(strings.Fields(checksOf1), c.Settings.Checks)
}
