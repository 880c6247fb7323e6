// Reads one request's JSON as the types that it is asked for, and writes the reply's.

package main

import (
	"reflect"
	"strconv"
	"strings"
)

// The two lines that turn a request down.
type harnessRefusal string

type harnessValues struct {
	json       string
	at         int
	out        []byte
	structures map[interface{}][]string
	// The nodes that the call is given.
	given []reflect.Value
}

func harnessUnsupported(role string, kind reflect.Type) harnessRefusal {
	return harnessRefusal("the " + role + " type `" + kind.String() + "` is not supported; " +
		"use numbers, bool, byte, string and slices of those\n?\n")
}

func (values *harnessValues) structure(kind reflect.Type) []string {
	if kind.Kind() != reflect.Ptr {
		return nil
	}
	return values.structures[reflect.Zero(kind).Interface()]
}

func (values *harnessValues) eat(wanted byte) bool {
	found := values.json[values.at] == wanted
	if found {
		values.at++
	}
	return found
}

// Moves to the next item of a list, or past its end.
func (values *harnessValues) hasItem() bool {
	if values.eat(',') {
		values.eat(' ')
	}
	return !values.eat(']')
}

// Without a final `.0`, so that 5.0 is a fine integer.
func (values *harnessValues) word() string {
	start := values.at
	values.at += strings.IndexAny(values.json[start:], ",]")
	return strings.TrimSuffix(values.json[start:values.at], ".0")
}

func (values *harnessValues) text() (string, error) {
	quoted, err := strconv.QuotedPrefix(values.json[values.at:])
	if err != nil {
		return "", err
	}
	values.at += len(quoted)
	return strconv.Unquote(quoted)
}

// Those of the function after the first few, which the case does not give.
func (values *harnessValues) arguments(function interface{}, skipped int) []reflect.Value {
	kind := reflect.TypeOf(function)
	var arguments []reflect.Value
	values.eat('[')
	for len(arguments) < kind.NumIn()-skipped && values.hasItem() {
		arguments = append(arguments, values.read(kind.In(skipped+len(arguments))))
	}
	if len(arguments) < kind.NumIn()-skipped || values.hasItem() {
		panic(harnessRefusal(strconv.Itoa(kind.NumIn()-skipped) + "\n#\n"))
	}
	return arguments
}

func (values *harnessValues) read(kind reflect.Type) reflect.Value {
	start, value := values.at, reflect.New(kind).Elem()
	fits := true
	switch {
	case kind.Kind() == reflect.Slice:
		value = reflect.MakeSlice(kind, 0, 0)
		for fits = values.eat('['); fits && values.hasItem(); {
			value = reflect.Append(value, values.read(kind.Elem()))
		}
		// With room to spare, a solution's append would write where another slice of it reads.
		value = value.Slice3(0, value.Len(), value.Len())
	case kind.Kind() == reflect.String:
		text, err := values.text()
		value.SetString(text)
		fits = err == nil
	case kind.Kind() == reflect.Uint8:
		text, _ := values.text()
		if fits = len(text) == 1; fits {
			value.SetUint(uint64(text[0]))
		}
	case kind.Kind() == reflect.Bool:
		word := values.word()
		value.SetBool(word == "true")
		fits = word == "true" || word == "false"
	case value.CanInt():
		number, err := strconv.ParseInt(values.word(), 10, kind.Bits())
		value.SetInt(number)
		fits = err == nil
	case value.CanUint():
		number, err := strconv.ParseUint(values.word(), 10, kind.Bits())
		value.SetUint(number)
		fits = err == nil
	case value.CanFloat():
		number, err := strconv.ParseFloat(values.word(), kind.Bits())
		value.SetFloat(number)
		fits = err == nil
	case values.structure(kind) == nil:
		panic(harnessUnsupported("parameter", kind))
	case values.eat('['):
		value = values.readNodes(kind)
	default:
		fits = values.word() == "null"
	}
	if !fits {
		panic(harnessRefusal("a value of type " + kind.String() + "\n!" + strconv.Itoa(start) + "\n"))
	}
	return value
}

// From just after the opening bracket.
func (values *harnessValues) readNodes(kind reflect.Type) reflect.Value {
	node := func(index int) reflect.Value {
		for len(values.given) <= index {
			values.given = append(values.given, reflect.New(kind.Elem()))
		}
		if index < 0 {
			return reflect.Zero(kind)
		}
		return values.given[index]
	}
	link := func() reflect.Value { return node(int(values.read(reflect.TypeOf(0)).Int())) }
	values.word()
	values.hasItem()
	index := len(values.given)
	root := link()
	for ; values.hasItem(); index++ {
		values.eat('[')
		for _, name := range values.structure(kind)[1:] {
			values.hasItem()
			switch field := node(index).Elem().FieldByName(name); field.Kind() {
			case reflect.Ptr:
				field.Set(link())
			case reflect.Slice:
				for values.eat('['); values.hasItem(); {
					field.Set(reflect.Append(field, link()))
				}
			default:
				field.Set(values.read(field.Type()))
			}
		}
		values.hasItem()
	}
	return root
}

func (values *harnessValues) writeList(length int, item func(int)) {
	values.out = append(values.out, '[')
	for index := 0; index < length; index++ {
		if index > 0 {
			values.out = append(values.out, ", "...)
		}
		item(index)
	}
	values.out = append(values.out, ']')
}

func (values *harnessValues) writeText(text string) {
	const digits = "0123456789abcdef"
	values.out = append(values.out, '"')
	for _, letter := range []byte(text) {
		if letter < ' ' {
			values.out = append(values.out, '\\', 'u', '0', '0', digits[letter/16], digits[letter%16])
		} else if letter == '"' || letter == '\\' {
			values.out = append(values.out, '\\', letter)
		} else {
			values.out = append(values.out, letter)
		}
	}
	values.out = append(values.out, '"')
}

func (values *harnessValues) write(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Invalid || kind == reflect.Ptr && value.IsNil():
		values.out = append(values.out, "null"...)
	case kind == reflect.Interface:
		values.write(value.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		values.writeList(value.Len(), func(index int) { values.write(value.Index(index)) })
	case kind == reflect.String:
		values.writeText(value.String())
	case kind == reflect.Uint8:
		values.writeText(string(rune(value.Uint())))
	case kind == reflect.Bool:
		values.out = strconv.AppendBool(values.out, value.Bool())
	case value.CanInt():
		values.out = strconv.AppendInt(values.out, value.Int(), 10)
	case value.CanUint():
		values.out = strconv.AppendUint(values.out, value.Uint(), 10)
	case value.CanFloat():
		digits := strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits())
		if !strings.ContainsAny(digits, ".IN") {
			digits += ".0"
		}
		values.out = append(values.out, strings.TrimPrefix(digits, "+")...)
	case values.structure(value.Type()) != nil:
		values.write(reflect.ValueOf(values.dump(value)))
	default:
		panic(harnessUnsupported("result", value.Type()))
	}
}

func (values *harnessValues) dump(root reflect.Value) []interface{} {
	identities, places := map[uintptr]int{}, map[uintptr]int{0: -1}
	for index, node := range values.given {
		identities[node.Pointer()] = index + 1
	}
	var order []reflect.Value
	place := func(node reflect.Value) int {
		if _, isKnown := places[node.Pointer()]; !isKnown {
			places[node.Pointer()] = len(order)
			order = append(order, node)
		}
		return places[node.Pointer()]
	}
	structure := values.structure(root.Type())
	rows := []interface{}{structure[0]}
	for index := place(root); index < len(order); index++ {
		row := []interface{}{identities[order[index].Pointer()] - 1}
		for _, name := range structure[1:] {
			switch field := order[index].Elem().FieldByName(name); field.Kind() {
			case reflect.Ptr:
				row = append(row, place(field))
			case reflect.Slice:
				links := []int{}
				for at := 0; at < field.Len(); at++ {
					links = append(links, place(field.Index(at)))
				}
				row = append(row, links)
			default:
				row = append(row, field.Interface())
			}
		}
		rows = append(rows, row)
	}
	return rows
}
