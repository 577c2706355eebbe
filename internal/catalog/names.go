package catalog

import (
	"strings"
	"unicode"
)

// expand turns keys such as "path.Type:A,B" into "path.Type.A" and "path.Type.B".
func expand[V any](compact map[string]V) map[string]V {
	table := make(map[string]V, 4*len(compact))
	for key, value := range compact {
		prefix, names, _ := strings.Cut(key, ":")
		if prefix != "" {
			prefix += "."
		}
		for name := range strings.SplitSeq(names, ",") {
			table[prefix+name] = value
		}
	}
	return table
}

// WordSet is a set of words of the vocabulary.
type WordSet map[string]bool

func words(list string) WordSet { return expand(map[string]bool{":" + list: true}) }

// In reports whether text has one of the words.
func (s WordSet) In(text string) bool {
	for _, word := range Words(text) {
		if s[word] {
			return true
		}
	}
	return false
}

// Ends reports whether the last word of name is in the set.
func (s WordSet) Ends(name string) bool {
	all := Words(name)
	if n := len(all); n > 1 && s[all[n-2]+all[n-1]] { // ETag, UIDs
		return true
	}
	return len(all) > 0 && s[all[len(all)-1]]
}

// Words splits an identifier or phrase at punctuation and changes of case, in lower case.
func Words(text string) []string {
	var found []string
	runes := []rune(text)
	start := 0
	for i := 0; i <= len(runes); i++ {
		gap := i == len(runes) || !unicode.IsLetter(runes[i])
		if gap || i > start && unicode.IsUpper(runes[i]) &&
			(unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			if i > start {
				found = append(found, strings.ToLower(string(runes[start:i])))
			}
			if start = i; gap {
				start++
			}
		}
	}
	return found
}

// Verb returns the first word of a name.
func Verb(name string) string {
	if all := Words(name); len(all) > 0 {
		return all[0]
	}
	return ""
}

// IsKeyName reports whether a field, header or parameter holds an idempotency key.
func IsKeyName(name string) bool {
	if len(name) < len("dedupid") {
		return false
	}
	joined := strings.Join(Words(name), "")
	for _, ending := range KeyNames {
		if strings.HasSuffix(joined, ending) {
			return true
		}
	}
	return false
}

// Find looks a name up as it is and then without its major version.
func Find[V any](table map[string]V, name string) (V, bool) {
	if value, ok := table[name]; ok {
		return value, true
	}
	value, ok := table[Versionless(name)]
	return value, ok
}

// Versionless drops the "/vN" element of a module path from a name.
func Versionless(name string) string {
	for from := 0; ; {
		i := strings.Index(name[from:], "/v")
		if i < 0 {
			return name
		}
		start, end := from+i, from+i+2
		for end < len(name) && '0' <= name[end] && name[end] <= '9' {
			end++
		}
		if end > start+2 && (end == len(name) || name[end] == '/' || name[end] == '.') {
			return name[:start] + name[end:]
		}
		from = end
	}
}

// Short returns a name as source code would spell it: "backoff.Retry".
func Short(name string) string {
	name = Versionless(name)
	name = strings.TrimPrefix(name[strings.LastIndexByte(name, '/')+1:], "go-")
	return strings.Replace(name, "-go.", ".", 1)
}

// Last returns the part of a name after its last dot.
func Last(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// ActionOf returns what the catalog says of a function, and whether it says anything.
func ActionOf(pkgPath, name string) (Action, bool) {
	if action, ok := Find(Calls, name); ok {
		return action, true
	}
	for path := pkgPath; ; {
		if action, ok := Packages[path]; ok {
			if action == Remote || action == Observes && Verbs[Verb(Last(name))] == Exits {
				action |= Verbs[Verb(Last(name))] &^ (Sends | Creates | Copies)
			}
			return action, true
		}
		i := strings.LastIndexByte(path, '/')
		if i < 0 {
			return 0, false
		}
		path = path[:i]
	}
}

var standardRoots = words("archive,bufio,bytes,cmd,cmp,compress,container,context,crypto,database,debug,embed,encoding,errors,expvar,flag,fmt," +
	"go,hash,html,image,index,internal,io,iter,log,maps,math,mime,net,os,path,plugin,reflect,regexp,runtime,slices,sort,strconv,strings,structs," +
	"sync,syscall,testing,text,time,unicode,unique,unsafe,vendor,weak")

// IsStandard reports whether a package is in the standard library. A path with no
// dot does not show that: a module may be called "shop".
func IsStandard(pkgPath string) bool {
	first, _, _ := strings.Cut(pkgPath, "/")
	return standardRoots[first]
}
