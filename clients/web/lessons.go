//go:build !js

package web

import (
	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/clients/internal/lessonfile"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Lessons are those of a [Start], in order.
type Lessons = lesson.Course

// BuiltinLessons returns the ones that ship.
func BuiltinLessons() Lessons { return lessonfile.Builtin() }

// ReadLessons reads and checks a folder of them.
func ReadLessons(dir string, c scenario.Catalog) (Lessons, error) { return lessonfile.Read(dir, c) }

// LessonIn returns the lesson that a file's name stands for, or "".
func LessonIn(file string) string {
	name, _ := lessonfile.NameOf(file)
	return name
}

// withLessons gives the built-in lessons to a start that has none of its own.
func withLessons(start Start) Start {
	if start.Lessons == nil {
		start.Lessons = BuiltinLessons()
	}
	return start
}
