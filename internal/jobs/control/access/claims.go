package access

import (
	"slices"

	"github.com/onepart/onepart/config"
)

func principalOf(claims map[string]any, names config.Claims) (Principal, error) {
	subject, _ := claim(claims, names.Subject).(string)
	if !validSubject(subject) {
		return Principal{}, fault("its " + names.Subject + " claim " + subjectRule)
	}
	// An identity provider lists all of a person's roles. The strongest of ours counts.
	claimed, _ := texts(claim(claims, names.Role))
	strongest := slices.IndexFunc(roles, func(role Role) bool { return slices.Contains(claimed, string(role)) })
	if strongest < 0 {
		return Principal{}, fault("its " + names.Role + " claim " + roleRule)
	}
	role := roles[strongest]
	if role == Admin || role == Support {
		return Principal{Subject: subject, Role: role}, nil
	}
	connections, ok := texts(claim(claims, names.Connections))
	if !ok {
		return Principal{}, fault("its " + names.Connections + " claim must be a list of texts")
	}
	return Principal{Subject: subject, Role: role, Connections: connections}, nil
}

// claim finds a name as it stands, since one like https://example.com/role holds dots, or else
// reads a dot as a step into an object.
func claim(claims map[string]any, name string) any {
	if value, found := claims[name]; found {
		return value
	}
	for i, r := range name {
		if r != '.' {
			continue
		}
		if nested, ok := claims[name[:i]].(map[string]any); ok {
			return claim(nested, name[i+1:])
		}
	}
	return nil
}

// texts also takes a lone text, which is how some providers write a list of one.
func texts(value any) ([]string, bool) {
	switch value := value.(type) {
	case nil:
		return nil, true
	case string:
		return []string{value}, true
	case []any:
		list := make([]string, len(value))
		for i, item := range value {
			var ok bool
			if list[i], ok = item.(string); !ok {
				return nil, false
			}
		}
		return list, true
	}
	return nil, false
}
