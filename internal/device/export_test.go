package device

// Wrap puts another driver in front of the device's own. It must come before any buffer is made.
func (d *Device) Wrap(wrap func(Driver) Driver) { d.driver = wrap(d.driver) }
