//! `verify BAG`, by the rules of RFC 8493.

use super::run;
use crate::support::{Scratch, peer};
use crate::tree::tree;

/// Makes the working folder a bag. `tags` writes the tag manifest again.
const MAKE: &str = r#"cd bag
    tags() { hashkit sha256 bag*.txt manifest-*.txt >tagmanifest-sha256.txt; }
    list() { for a in md5 sha256; do hashkit $a -r data >manifest-$a.txt; done; }
    printf 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n' >bagit.txt
    printf 'Source-Organization: An archive\n  of long name\nPayload-Oxum: 22.2\n' >bag-info.txt
    list; tags
"#;

#[derive(Clone, Copy, PartialEq)]
enum BagitPy {
    Agrees,
    /// It accepts a bag that the RFC does not.
    IsLaxer,
}
use BagitPy::{Agrees, IsLaxer};

/// A change to a valid bag, the status that it gives, and part of the message.
#[rustfmt::skip]
const CASES: &[(&str, i32, &str, BagitPy)] = &[
    (":", 0, "is complete and valid", Agrees),
    ("rm tagmanifest* bag-info.txt manifest-sha256.txt; touch notes", 0, "2 ok", Agrees),
    ("sed -i 's/$/\\r/' bag*.txt manifest*; tags", 0, "and valid", Agrees),
    ("sed -i 's/-Version/-Version /; s/1.0/0.97/' bagit.txt; sed -i 1d manifest-md5.txt; tags", 0, "and valid", Agrees),
    ("rm -r data/*; list; echo 'Payload-Oxum: 0.0' >bag-info.txt; tags", 0, "and valid", Agrees),
    ("rm -r data/* tagmanifest* bag-info.txt; list", 0, "and valid", Agrees),
    ("mv data/a data/$'\\xc3\\xa9'; list; tags; mv data/$'\\xc3\\xa9' data/$'e\\xcc\\x81'", 0, "and valid", Agrees),
    ("echo 'https://example.org/a 10 data/a' >fetch.txt", 0, "and valid", Agrees),
    ("rot data/a", 1, "is complete, but not valid", Agrees),
    ("sed -i '1s/^..../0000/' manifest-md5.txt; tags", 1, "MD5 mismatch", Agrees),
    ("echo 'Contact-Name: A' >>bag-info.txt", 1, "bag-info.txt: SHA-256 mismatch", Agrees),
    ("sed -i s/22.2/22.3/ bag-info.txt; tags", 1, "22 bytes in 3 files, but the payload has 22 bytes in 2", Agrees),
    ("sed -i s/22.2/22/ bag-info.txt; tags", 1, "BYTES.FILES", Agrees),
    ("echo nonsense >>bag-info.txt; tags", 1, "line 4 is not", Agrees),
    ("rm data/a", 1, "is not complete", Agrees),
    ("touch data/.hidden", 1, "1 added", Agrees),
    ("rm -r data/*; touch data/x tagmanifest-sha256.txt; : >manifest-md5.txt; : >manifest-sha256.txt; tags", 1, "1 added", Agrees),
    ("rm -r data/*; list; tags; rmdir data", 1, "1 missing", Agrees),
    ("rm *manifest*", 1, "is not complete", Agrees),
    ("rm bag-info.txt", 1, "1 missing", Agrees),
    ("rm data/a; echo 'https://example.org/a - data/a' >fetch.txt", 1, "never fetches", Agrees),
    ("echo 'nowhere 10 data/a' >fetch.txt", 1, "is not `URL LENGTH PATH`", Agrees),
    ("sed -i 1p manifest-md5.txt; tags", 1, "more than once in manifest-md5.txt", Agrees),
    ("sed -i 1d bagit.txt; tags", 1, "must be the two lines", Agrees),
    ("sed -i '1s/^/\\xef\\xbb\\xbf/' bagit.txt; tags", 1, "byte-order mark", Agrees),
    ("hashkit sha256 --tag -r data >manifest-sha256.txt; tags", 1, "line 1 is not `CHECKSUM PATH`", Agrees),
    ("sed -i 's/-Version/-Version /' bagit.txt; tags", 1, "must be the two lines", IsLaxer),
    ("mkfifo manifest-sha1.txt; rm tagmanifest*", 2, "not a regular file", IsLaxer),
    ("mv data/a ../a; ln -s ../../a data/a", 1, "leads out of the bag", Agrees),
    ("mv data/d ../d; ln -s ../../d data/d", 1, "leads out of the bag", Agrees),
    ("sed -i 1d manifest-md5.txt; tags", 1, "data/a: it is not listed in manifest-md5.txt", IsLaxer),
    ("sed -i /md5/d tagmanifest*", 1, "manifest-md5.txt: it is not listed in tagmanifest", IsLaxer),
    ("hashkit md5 *manifest* >x; mv x tagmanifest-md5.txt", 1, "must not be listed", IsLaxer),
    ("echo 'Payload-Oxum: 22.2' >>bag-info.txt; tags", 1, "once at most", IsLaxer),
    ("echo 'Third: line' >>bagit.txt; tags", 1, "must be the two lines", IsLaxer),
    ("echo 'https://example.org/b 1 data/b' >fetch.txt", 1, "not in every payload manifest", IsLaxer),
    ("cp manifest-sha256.txt manifest-whirlpool9.txt; tags", 2, "could not be checked in full", IsLaxer),
    ("hashkit sha256 ../bag/bagit.txt >>manifest-sha256.txt; tags", 2, "under the bag's data/", IsLaxer),
    ("sed -i s/1.0/2.0/ bagit.txt; tags", 2, "version 2.0", Agrees),
    ("rm bagit.txt", 2, "no bagit.txt", Agrees),
];

fn bag_after(change: &str) -> Scratch {
    let scratch = tree(&["bag/data/a", "bag/data/d/b"]);
    run(&scratch, &format!("{MAKE}{change}"), 0);
    scratch
}

#[test]
fn each_rule_is_checked() {
    for &(change, status, message, _) in CASES {
        run(&bag_after(change), "hashkit verify bag --quiet", status).says(message);
    }
}

#[test]
fn a_bag_takes_a_ledger_and_json_but_no_choice_of_files() {
    let scratch = bag_after("sed -i 1d manifest-md5.txt; tags");
    let objects = run(&scratch, "hashkit verify bag/ --json --quiet", 1).objects();
    assert_eq!(objects.len(), 1);
    assert_eq!(objects[0]["status"], "failed");
    assert_eq!(objects[0]["reason"], "it is not listed in manifest-md5.txt");

    let (scratch, audit) = (bag_after(":"), "hashkit verify bag --ledger L --due 1d");
    run(&scratch, "hashkit verify bag --summary bag/data/S", 2).says("make it invalid");
    run(&scratch, audit, 0).says("complete and valid");
    run(&scratch, audit, 0).prints("").never_shows("valid");
    run(&scratch, "hashkit verify bag --ignore-missing", 2).says("a bag cannot be combined");
}

#[test]
#[ignore = "needs Python with bagit"]
fn bagit_py_agrees_unless_it_is_laxer_than_the_rfc() {
    let bagit = format!("{} -m bagit --quiet", peer("writers-python").display());
    for &(change, status, _, relation) in CASES {
        let ran = bag_after(change)
            .shell(&format!("{bagit} --validate bag"))
            .output();
        assert_eq!(
            ran.unwrap().status.success(),
            status == 0 || relation == IsLaxer,
            "{change}"
        );
    }
    let scratch = tree(&["bag/a\nb", "bag/100%25", "bag/c d/é"]);
    run(
        &scratch,
        &format!("{bagit} --md5 --sha512 --sha3_256 bag; hashkit verify bag"),
        0,
    );
}
