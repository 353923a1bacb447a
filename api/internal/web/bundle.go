package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// bundle makes one script of an ES module and all that it imports, so that a host page pays for one
// request and can pin one hash.
func bundle(files fs.FS, entry string) ([]byte, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      esbuild.FormatESModule,
		Plugins:     []esbuild.Plugin{readFrom(files)},
	})
	if len(result.Errors) > 0 {
		messages := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return nil, fmt.Errorf("bundle %s: %s", entry, strings.Join(messages, ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// readFrom has esbuild take every module from files, since by itself it reads only the disk.
func readFrom(files fs.FS) esbuild.Plugin {
	const namespace = "onepart"
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: namespace}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			source, err := readModule(files, args.Path)
			return esbuild.OnLoadResult{Contents: &source}, err
		})
	}}
}

// readModule turns a style sheet into a constructed one, which a host page's style-src does not block.
func readModule(files fs.FS, name string) (string, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil || path.Ext(name) != ".css" {
		return string(source), err
	}
	literal, err := json.Marshal(string(source))
	return fmt.Sprintf("const sheet = new CSSStyleSheet();\nsheet.replaceSync(%s);\nexport default sheet;\n", literal), err
}
