package solver

import "fmt"

func Report(steps string) { fmt.Printf("%d steps\n", steps) }
