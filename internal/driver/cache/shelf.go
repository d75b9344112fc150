package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"slices"
	"sync"

	disk "github.com/rogpeppe/go-internal/cache"
)

// Shelf stores values of one type, which must hold no interface. The zero Shelf is ready.
//
// An entry is a length, and a gob stream of a zero value of that length followed
// by the value itself. The first part describes the types, and costs more to read
// than most values, so a decoder that has read the same is given only the second.
type Shelf[T any] struct {
	encoders, decoders sync.Pool
}

type encoder struct {
	*gob.Encoder
	out     bytes.Buffer
	opening []byte // with its length
}

type decoder struct {
	*gob.Decoder
	in      bytes.Reader
	opening []byte
}

// Put stores a value, if it can.
func (s *Shelf[T]) Put(c *Cache, key Key, value *T) {
	e, _ := s.encoders.Get().(*encoder)
	if e == nil {
		e = new(encoder)
		if e.Encoder = gob.NewEncoder(&e.out); e.Encode(new(T)) != nil {
			return
		}
		e.opening = append(binary.AppendUvarint(nil, uint64(e.out.Len())), e.out.Bytes()...)
	}
	if e.out.Reset(); e.Encode(value) == nil {
		_ = c.disk.PutBytes(disk.ActionID(key), slices.Concat(e.opening, e.out.Bytes()))
		s.encoders.Put(e)
	}
}

// Get returns the value under a key, or nil.
func (s *Shelf[T]) Get(c *Cache, key Key) *T {
	data, _, err := c.disk.GetBytes(disk.ActionID(key))
	length, width := binary.Uvarint(data)
	if err != nil || width <= 0 || length > uint64(len(data)-width) {
		return nil
	}
	opening, rest := data[width:width+int(length)], data[width+int(length):]
	d, _ := s.decoders.Get().(*decoder)
	if d == nil || !bytes.Equal(d.opening, opening) {
		d = &decoder{opening: bytes.Clone(opening)}
		d.Decoder = gob.NewDecoder(&d.in)
		if d.in.Reset(opening); d.Decode(new(T)) != nil {
			return nil
		}
	}
	value := new(T)
	if d.in.Reset(rest); d.Decode(value) != nil {
		return nil
	}
	s.decoders.Put(d)
	return value
}
