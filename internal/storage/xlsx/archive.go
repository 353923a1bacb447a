package xlsx

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"strings"
)

// archive holds a workbook's parts by their folded names.
type archive map[string]*zip.File

// foldName allows for the writers that use backslashes, or another letter case than in their links.
func foldName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// openArchive goes by the stated sizes: archive/zip fails on a part that turns out longer.
func openArchive(content io.ReaderAt, size, limit int64) (archive, error) {
	directory := &rationedReader{ReaderAt: content, left: maxDirectoryBytes}
	zipped, err := zip.NewReader(directory, size)
	switch {
	case directory.left < 0 || zipped != nil && len(zipped.File) > maxParts:
		return nil, tooMany("parts", maxParts)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, ErrDamaged
	}
	directory.isFree = true
	parts := archive{}
	var unpacked float64 // stated sizes could overflow a sum of integers
	for _, part := range zipped.File {
		parts[foldName(part.Name)] = part
		unpacked += float64(part.UncompressedSize64)
	}
	switch {
	case unpacked > float64(limit):
		return nil, overLimit(0, "the workbook unpacks to over the limit of %d MiB", limit>>20)
	case unpacked > smallBytes && unpacked > float64(size)*maxPackingRatio:
		return nil, overLimit(0, "the workbook unpacks to over the limit of %d times its size", maxPackingRatio)
	}
	return parts, nil
}

// rationedReader keeps archive/zip from listing millions of parts, whatever number the archive states.
type rationedReader struct {
	io.ReaderAt
	left   int
	isFree bool
}

func (r *rationedReader) ReadAt(into []byte, offset int64) (int, error) {
	if !r.isFree {
		if r.left -= len(into); r.left < 0 {
			return 0, ErrDamaged
		}
	}
	return r.ReaderAt.ReadAt(into, offset)
}

// scan hands read a scanner at the part's outermost element.
func (a archive) scan(name string, read func(*scanner)) error {
	if a[name] == nil {
		return ErrMissing
	}
	part, err := a[name].Open()
	if err != nil {
		return ErrDamaged
	}
	defer part.Close()
	s := newScanner(part)
	s.enterRoot()
	read(s)
	return s.finish()
}

// links are where a part's relationships lead, by their id and by the last word of their type.
type links struct{ byID, byType map[string]string }

// linksOf takes "" for the archive itself.
func (a archive) linksOf(name string) (links, error) {
	l := links{byID: map[string]string{}, byType: map[string]string{}}
	folder, file := path.Split(name)
	err := a.scan(folder+"_rels/"+file+".rels", func(s *scanner) {
		count := 0
		for range s.children {
			if count++; count > maxParts {
				s.fail(tooMany("parts", maxParts))
			}
			target := s.attribute("Target")
			if !strings.HasPrefix(target, "/") {
				target = folder + target
			}
			id, kind := s.attribute("Id"), path.Base(s.attribute("Type"))
			if target = path.Clean(foldName(target)); a[target] != nil && len(id)+len(kind)+len(target) <= maxNameBytes {
				l.byID[id], l.byType[strings.Clone(kind)] = target, target
			}
		}
	})
	if errors.Is(err, ErrMissing) {
		err = nil
	}
	return l, err
}
