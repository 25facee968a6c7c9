package csv

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// measure is what a unit measures.
type measure int

const (
	angle measure = iota
	worldLength
	worldSpeed
	realLength
	realSpeed
)

// unit is worth times/over of the scene's own unit for its measure.
type unit struct {
	measure     measure
	times, over float64
	spellings   string // between commas; messages use the first
}

var plain = unit{times: 1, over: 1}

var units = []unit{
	{angle, 1, 1, "deg,degs,degree,degrees,°,º,度,0-360,0–360,0..360,0 to 360"},
	{angle, 180, math.Pi, "rad,rads,radian,radians"},
	{angle, 360, 1, "turns,turn,tr,rev,revs,revolutions"},
	{worldLength, 1, 1, "cells,cell,unit,units,world units,a.u."},
	{worldLength, 1, 1, "px,pix,pixel,pixels"},
	{worldSpeed, 1, 1, "cells/step,cells_step,cell/step,units/step,cells per step,units per step,per step,/step"},
	{worldSpeed, 1, 1, "px/step,px_step,pixels/step,px per step,pixels per step"},
	{realLength, 1, 1, "m,metre,metres,meter,meters"}, //nolint:misspell // as a header may have it
	{realLength, 1, 100, "cm"},
	{realLength, 1, 1000, "mm"},
	{realLength, 3048, 10_000, "ft,feet"},
	{realSpeed, 1, 1, "m/s,mps,m_s,m s-1,m s^-1,m s⁻¹"},
	{realSpeed, 1, 100, "cm/s,cm_s"},
	{realSpeed, 1, 1000, "mm/s,mm_s"},
	{realSpeed, 1000, 3600, "km/h,km_h,kmh,kph"},
	{realSpeed, 3048, 10_000, "ft/s,ft_s"},
	{realSpeed, 44_704, 100_000, "mph"},
}

func (u unit) convert(value float64) float64 { return value * u.times / u.over }

func (u unit) isSpelt(text string) bool {
	return slices.Contains(strings.Split(u.spellings, ","), text)
}

func isUnit(text string) bool {
	return slices.ContainsFunc(units, func(u unit) bool { return u.isSpelt(text) })
}

func isNumber(cell string) bool {
	_, ok := parseNumber(strings.TrimSpace(cell))
	return ok
}

// areUnits reports whether a row has a unit, and no number.
func areUnits(cells []string) bool {
	return !slices.ContainsFunc(cells, isNumber) &&
		slices.ContainsFunc(cells, func(cell string) bool { return isUnit(strings.ToLower(strings.Trim(cell, "()[] "))) })
}

// unitOf returns the unit that the header gives a column, if the scene can honour it.
func unitOf(column int, text string, inMetres bool) (unit, error) {
	if text == "" || text == "-" || isWhole(column) {
		return plain, nil
	}
	want, why := worldLength, "only a crowd has real lengths"
	switch speed := column >= colVX; {
	case column == colHeading:
		want, why = angle, "it is an angle"
	case inMetres && speed:
		want, why = realSpeed, "a crowd has real speeds"
	case inMetres:
		want, why = realLength, "a crowd has real lengths"
	case speed:
		want, why = worldSpeed, "outside a crowd, a speed is the distance in one step"
	}
	var choices []string
	for _, u := range units {
		if u.measure != want {
			continue
		}
		if u.isSpelt(text) {
			return u, nil
		}
		choices = append(choices, strings.Split(u.spellings, ",")[0])
	}
	if !isUnit(text) {
		why = "throng knows no such unit"
	}
	return unit{}, fmt.Errorf("%s cannot be in %q, since %s; convert the column to %s, and head it \"%[1]s (%[5]s)\"",
		columnNames[column], msg.Clip(text), why, msg.Or(choices), choices[0])
}
