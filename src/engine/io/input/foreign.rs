//! The binary formats that are refused as input, since splitting them at newlines would produce
//! nonsense. Each comes with a command that converts it to text, for the error message.
//!
//! Text must never match. So where a format's own magic number is printable, as `PAR1` and `ORC`
//! are, the pattern also requires a later byte that text would not have. The comments in the table
//! say which byte that is.

use super::magic::{Magic, at, between};

#[derive(Debug, PartialEq)]
pub struct ForeignFormat {
    pub name: &'static str,
    /// A command that converts `FILE` to text. `NAME` stands for a table or a data set in the file.
    pub command: &'static str,
    /// Any one of these identifies the format.
    pub magics: &'static [Magic],
}

/// A row of the table: the name, the command, and the parts of each magic number.
macro_rules! row {
    ($name:literal, $command:expr, $([$($part:expr),+]),+) => {
        ForeignFormat { name: $name, command: $command, magics: &[$(Magic(&[$($part),+])),+] }
    };
}

/// The command that writes a pandas data frame as CSV.
macro_rules! python {
    ($modules:literal, $frame:literal) => {
        concat!(
            "python3 -c \"import ",
            $modules,
            "; ",
            $frame,
            ".to_csv('out.csv', index=False)\""
        )
    };
}

#[rustfmt::skip]
pub static FOREIGN_FORMATS: &[ForeignFormat] = &[
    // Archives. Tar is first, since it starts with a file name, which may look like anything.
    row!("tar", "tar -xOf FILE", [at(257, b"ustar\x0000")], [at(257, b"ustar  \0")]),
    row!("zip or xlsx", "unzip -p FILE, or for xlsx: in2csv FILE", [at(0, b"PK\x03\x04")]),
    row!("7z", "7z x -so FILE", [at(0, b"7z\xbc\xaf\x27\x1c")]),
    row!("rar", "unrar p -inul FILE", [at(0, b"Rar!\x1a\x07")]),
    row!("lz4", "lz4 -dc FILE", [at(0, b"\x04\x22\x4d\x18")], [at(0, b"\x02\x21\x4c\x18")]),
    row!("compress (.Z)", "gzip -dc FILE", [at(0, b"\x1f\x9d")]),
    // lzma has no true magic number. This matches the properties byte that every preset writes, and
    // the low bytes of the dictionary size.
    row!("lzma", "xz -dc FILE", [at(0, b"\x5d\0\0")]),
    // An LZMA stream starts with a zero.
    row!("lzip", "lzip -dc FILE", [at(0, b"LZIP\x01"), at(6, b"\0")]),
    row!("lzop", "lzop -dc FILE", [at(0, b"\x89LZO\0\r\n\x1a\n")]),
    row!("Snappy", "snzip -dc FILE", [at(0, b"\xff\x06\0\0sNaPpY")]),

    // Tables and arrays. In Parquet, 0x15 opens the Thrift header of a page or of the footer.
    row!("Parquet", "duckdb -c \"COPY (FROM read_parquet('FILE')) TO 'out.csv'\"",
        [at(0, b"PAR1\x15")]),
    row!("Arrow or Feather", python!("pandas", "pandas.read_feather('FILE')"),
        [at(0, b"ARROW1\0\0")], [at(0, b"FEA1\0\0\0\0")]),
    // The continuation marker, and the high byte of the schema's length.
    row!("Arrow stream", python!("pyarrow", "pyarrow.ipc.open_stream('FILE').read_pandas()"),
        [at(0, b"\xff\xff\xff\xff"), at(7, b"\0")]),
    row!("ORC", python!("pandas", "pandas.read_orc('FILE')"),
        // Compressed: the header of a short chunk, which holds the first row index.
        [at(0, b"ORC"), between(4, b"\0\0", b"\x1f\0")],
        // Uncompressed: that index, which starts with statistics or with positions.
        [at(0, b"ORC\n"), at(5, b"\x12"), at(7, b"\x08")],
        [at(0, b"ORC\n"), at(5, b"\n"), at(7, b"\0")],
        // With no rows: the footer.
        [at(0, b"ORC\x08\x03")]),
    // The last byte is the count of metadata entries. It is needed because `Obj` and 0x01 could
    // start one of Hive's text files, which have 0x01 between their fields.
    row!("Avro", "fastavro FILE", [between(0, b"Obj\x01\x02", b"Obj\x01\x1f")]),
    row!("SQLite", "sqlite3 -csv -header FILE \"SELECT * FROM NAME\"",
        [at(0, b"SQLite format 3\0")]),
    // A checksum comes first, and a 64-bit version after.
    row!("DuckDB", "duckdb -readonly FILE -c \"COPY NAME TO 'out.csv'\"",
        [at(8, b"DUCK"), at(16, b"\0\0\0\0")]),
    row!("HDF5", python!("h5py, pandas", "pandas.DataFrame(h5py.File('FILE')['NAME'][:])"),
        [at(0, b"\x89HDF\r\n\x1a\n")]),
    row!("NumPy", python!("numpy, pandas", "pandas.DataFrame(numpy.load('FILE'))"),
        [at(0, b"\x93NUMPY")]),
    // Protocols 0 and 1 have no header. Loading a pickle can run any code.
    row!("pickle",
        concat!(python!("pandas", "pandas.read_pickle('FILE')"), " # only if you trust FILE"),
        [between(0, b"\x80\x02", b"\x80\x05")]),
    row!("xls or other OLE", python!("pandas", "pandas.read_excel('FILE')"),
        [at(0, b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")]),
    row!("RDS", "Rscript -e \"write.csv(readRDS('FILE'), 'out.csv', row.names=FALSE)\"",
        [between(0, b"X\n\0\0\0\x02", b"X\n\0\0\0\x03")]),
    row!("RData", "Rscript -e \"write.csv(get(load('FILE')), 'out.csv', row.names=FALSE)\"",
        [between(0, b"RDX2\nX\n\0", b"RDX3\nX\n\0")]),
    row!("Stata", python!("pandas", "pandas.read_stata('FILE')"),
        // A high byte of the row count, or in format 119 of the column count.
        [at(0, b"<stata_dta><header>"), between(82, b"\0", b"\x08")],
        [at(0, b"<stata_dta><header>"), at(73, b"\0")],
        // Formats 110 to 115: that number, the byte order and the file type.
        [between(0, b"\x6e\x01\x01\0", b"\x73\x02\x01\0")]),
    // The middle of the layout code, in either byte order.
    row!("SPSS", python!("pandas", "pandas.read_spss('FILE')"),
        [between(0, b"$FL2", b"$FL3"), at(65, b"\0\0")]),
    row!("SAS", python!("pyreadstat", "pyreadstat.read_sas7bdat('FILE')[0]"),
        [at(12, b"\xc2\xea\x81\x60\xb3\x14\x11\xcf\xbd\x92\x08\0")]),
    // Eight text records of 80 bytes, and the high byte of the first column's type.
    row!("SAS transport", python!("pyreadstat", "pyreadstat.read_xport('FILE')[0]"),
        [at(0, b"HEADER RECORD*******LIB"), at(640, b"\0")]),
    // The high byte of the header's length.
    row!("BAM", "samtools view FILE", [at(0, b"BAM\x01"), at(7, b"\0")]),

    // Logs and captures. The journal's magic number is followed by the high byte of its flags.
    row!("systemd journal", "journalctl --file FILE -o json",
        [at(0, b"LPKSHHRH"), at(11, b"\0")]),
    row!("evtx", "evtx_dump -o jsonl FILE", [at(0, b"ElfFile\0")]),
    // Microseconds or nanoseconds, in either byte order, and the major version.
    row!("pcap", "tcpdump -nr FILE",
        [at(0, b"\xd4\xc3\xb2\xa1\x02\0")], [at(0, b"\xa1\xb2\xc3\xd4\0\x02")],
        [at(0, b"\x4d\x3c\xb2\xa1\x02\0")], [at(0, b"\xa1\xb2\x3c\x4d\0\x02")]),
    row!("pcapng", "tcpdump -nr FILE",
        [at(0, b"\n\r\r\n"), at(8, b"\x4d\x3c\x2b\x1a")],
        [at(0, b"\n\r\r\n"), at(8, b"\x1a\x2b\x3c\x4d")]),

    // Documents. A binary PDF has a comment of four bytes above 127 on its second line.
    row!("PDF", "pdftotext -layout FILE -",
        [between(0, b"%PDF-1.0", b"%PDF-2.9"), between(12, b"\x80", b"\xff")]),
    row!("UTF-32", "iconv -f UTF-32 -t UTF-8 FILE",
        [at(0, b"\xff\xfe\0\0")], [at(0, b"\0\0\xfe\xff")]),
];
