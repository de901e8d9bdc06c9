package systemfont

// Shape returns nil, as a page has no font files to read.
func Shape(string, bool) *Run { return nil }
