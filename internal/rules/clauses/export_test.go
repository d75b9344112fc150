package clauses

// ReleaseSamples returns the samples of releases.txt.
func ReleaseSamples() (samples []string) {
	for _, row := range lateFeatures() {
		samples = append(samples, row.sample)
	}
	return samples
}
