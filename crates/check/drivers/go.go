// Calls the function of the student.
package main

import (
	dicesumBufio "bufio"
	dicesumFmt "fmt"
	dicesumOS "os"
	dicesumReflect "reflect"
	dicesumStrconv "strconv"
	dicesumTime "time"
)

func dicesumWrite(file *dicesumBufio.Writer, value dicesumReflect.Value, separator string) {
	switch value.Kind() {
	case dicesumReflect.Interface:
		dicesumWrite(file, value.Elem(), separator)
	case dicesumReflect.Slice, dicesumReflect.Array:
		for index := 0; index < value.Len(); index++ {
			dicesumWrite(file, value.Index(index), " ")
			file.WriteString(separator)
		}
	case dicesumReflect.Map:
		for _, key := range value.MapKeys() {
			dicesumFmt.Fprintln(file, key, value.MapIndex(key))
		}
	default:
		dicesumFmt.Fprint(file, value)
	}
}

func main() {
	function := dicesumReflect.ValueOf(dicesumEntry)
	arguments := make([]dicesumReflect.Value, len("DICESUM_ORDER"))
	for index := range arguments {
		number, _ := dicesumStrconv.Atoi(dicesumOS.Args[1+"DICESUM_ORDER"[index]-'0'])
		arguments[index] = dicesumReflect.ValueOf(number).Convert(function.Type().In(index))
	}

	processor, start := dicesumProcessor(), dicesumTime.Now()
	answers := function.Call(arguments)
	wall, processor := dicesumTime.Since(start).Seconds(), dicesumProcessor()-processor

	created, _ := dicesumOS.Create(dicesumOS.Args[3])
	file := dicesumBufio.NewWriter(created)
	dicesumFmt.Fprintln(file, wall, processor)
	if len(answers) > 0 && dicesumOS.Args[4] == "answer" {
		switch answers[0].Kind() {
		case dicesumReflect.Slice, dicesumReflect.Array, dicesumReflect.Map, dicesumReflect.String:
			dicesumWrite(file, answers[0], "\n")
		}
	}
	if failure := file.Flush(); failure != nil {
		panic(failure)
	}
}
