// Package lessons holds the course.
package lessons

import "github.com/doublecross/doublecross/proto"

// Course returns the lessons in order.
func Course() proto.Course { return proto.Course{Lessons: []proto.Lesson{}} }
