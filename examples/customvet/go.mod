module example.com/customvet

go 1.26.0

require (
	github.com/hpcvet/hpcvet v0.0.0
	golang.org/x/tools v0.53.0
)

// hpcvet is not published, so name the folder of your clone.
replace github.com/hpcvet/hpcvet => ../..
