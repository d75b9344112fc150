module github.com/hpcvet/hpcvet

go 1.26.0

require (
	github.com/leanovate/gopter v0.2.11 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
