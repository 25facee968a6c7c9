package audio

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

var (
	format  = proto.SampleSpec{Format: proto.FormatInt16LE, Channels: 2, Rate: rate}
	stereo  = proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight}
	volumes = proto.ChannelVolumes{0x10000, 0x10000} // full, though the server is left to choose
)

func inputs() ([]input, error) {
	s, err := connect(context.Background())
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.inputs()
}

func (s *server) inputs() (inputs []input, err error) {
	var sources proto.GetSourceInfoListReply
	if err := s.Request(&proto.GetSourceInfoList{}, &sources); err != nil {
		return nil, fmt.Errorf("the sound server does not list its inputs: %w", err)
	}
	for _, source := range sources {
		// The library's MonitorSourceName of a source is the sink that it monitors.
		inputs = append(inputs, input{id: source.SourceName, name: source.Device, monitor: source.MonitorSourceName != ""})
	}
	return inputs, nil
}

// find returns the server's own name for an input.
func (s *server) find(name string) (string, error) {
	if !isDefault(name) {
		all, err := s.inputs()
		if err != nil {
			return "", err
		}
		in, err := named(all, name)
		return in.id, err
	}
	ask, missing := &proto.GetSourceInfo{SourceIndex: proto.Undefined, SourceName: "@DEFAULT_SOURCE@"}, errNoInput
	if name != "" {
		ask.SourceName, missing = "@DEFAULT_MONITOR@", errNoOutput
	}
	var source proto.GetSourceInfoReply
	if err := s.Request(ask, &source); errors.Is(err, proto.ErrNoSuchEntity) {
		return "", missing
	} else if err != nil {
		return "", err
	}
	return source.SourceName, nil
}

func capture(ctx context.Context, name string, hear func([]byte)) error {
	s, err := connect(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	return s.outcome(s.capture(name, hear))
}

func (s *server) capture(name string, hear func([]byte)) error {
	source, err := s.find(name)
	if err != nil {
		return err
	}
	if err := s.Request(&proto.CreateRecordStream{
		SampleSpec: format, ChannelMap: stereo, ChannelVolumes: volumes, Properties: proto.PropList{"media.name": proto.PropListString("listening")},
		SourceIndex: proto.Undefined, SourceName: source, DirectOnInputIndex: proto.Undefined,
		BufferMaxLength: 2 * bytesPerSecond, BufferFragSize: bytesPerSecond / 100, AdjustLatency: true,
		NoMove: !isDefault(name), // or to unplug it would quietly switch to the laptop's microphone
	}, &proto.CreateRecordStreamReply{}); err != nil {
		return fmt.Errorf("the sound server does not open %s: %w", source, err)
	}
	checks := time.NewTicker(defaultPeriod)
	defer checks.Stop()
	var pcm []byte
	for {
		select {
		case <-s.over.Done():
			return nil
		case data := <-s.captured:
			pcm = append(pcm, data...)
			whole := len(pcm) - len(pcm)%frameBytes
			hear(pcm[:whole])
			pcm = append(pcm[:0], pcm[whole:]...)
		case <-checks.C: // which also finds a server that has hung
			if now, err := s.find(name); err != nil {
				return err
			} else if now != source && isDefault(name) {
				return errNewDefault
			}
		}
	}
}

// play leaves it to the server to move the stream when the default output changes.
func play(ctx context.Context, fill func([]byte), heard func(float64, time.Time)) error {
	s, err := connect(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	return s.outcome(s.play(fill, heard))
}

func (s *server) play(fill func([]byte), heard func(float64, time.Time)) error {
	var stream proto.CreatePlaybackStreamReply
	if err := s.Request(&proto.CreatePlaybackStream{
		SampleSpec: format, ChannelMap: stereo, ChannelVolumes: volumes, Properties: proto.PropList{"media.name": proto.PropListString("song")},
		SinkIndex: proto.Undefined, BufferMaxLength: proto.Undefined, BufferPrebufferLength: proto.Undefined,
		BufferTargetLength: uint32(ahead.Seconds()*rate) * frameBytes, BufferMinimumRequest: bytesPerSecond / 50,
		EarlyRequests: true, // keeps the device's own delay to that of a request, so a song starts and stops at once
	}, &stream); errors.Is(err, proto.ErrNoSuchEntity) {
		return errNoOutput
	} else if err != nil {
		return fmt.Errorf("the sound server does not open its output: %w", err)
	}
	s.wanted.Add(int64(stream.Missing))
	buffer := make([]byte, 4096*frameBytes)
	reports := time.NewTicker(reportPeriod)
	defer reports.Stop()
	for {
		for s.wanted.Load() >= frameBytes {
			part := buffer[:min(int64(len(buffer)), s.wanted.Load()/frameBytes*frameBytes)]
			fill(part)
			s.wanted.Add(-int64(len(part)))
			if err := s.Send(stream.StreamIndex, part); err != nil {
				return err
			}
		}
		var timing proto.GetPlaybackLatencyReply
		asked := time.Now()
		if err := s.Request(&proto.GetPlaybackLatency{StreamIndex: stream.StreamIndex}, &timing); err != nil {
			return err
		}
		if took := time.Since(asked); took < 2*reportPeriod { // a slow answer does not say when it was true
			heard(float64(timing.ReadIndex)/bytesPerSecond-float64(timing.Latency)/1e6, asked.Add(took/2))
		}
		select {
		case <-s.over.Done():
			return nil
		case <-reports.C:
		}
	}
}
