// Writes the time into a JPEG from the app's own camera, as other cameras do. It tells which photo is the later.

const [EXIF_DIRECTORY, TIME_TAKEN, ZONE] = [0x8769, 0x9003, 0x9011]; // tags
const [TEXT, NUMBER] = [2, 4]; // types

export function stamped(jpeg, moment) {
  const time = `${moment.toISOString().slice(0, 19).replaceAll("-", ":").replace("T", " ")}\0`;
  const word = (value) => [value >> 8, value & 255];
  const long = (value) => [...word(0), ...word(value)];
  const entry = (tag, type, count, value) => [...word(tag), ...word(type), ...long(count), ...long(value)];
  const directory = (...entries) => [...word(entries.length), ...entries.flat(), ...long(0)];
  const text = (characters) => [...new TextEncoder().encode(characters)];
  // Places count from "MM": the first directory is at 8, the second at 26, and their texts at 56.
  const exif = [
    ...text("Exif\0\0MM\0*"),
    ...long(8),
    ...directory(entry(EXIF_DIRECTORY, NUMBER, 1, 26)),
    ...directory(entry(TIME_TAKEN, TEXT, time.length, 56), entry(ZONE, TEXT, 7, 56 + time.length)),
    ...text(`${time}+00:00\0`),
  ];
  return [new Uint8Array([0xff, 0xd8, 0xff, 0xe1, ...word(exif.length + 2), ...exif]), jpeg.slice(2)];
}
