# shellcheck shell=bash
# Writes the files that the transcripts use into the working folder.
set -e
printf abc >abc
: >empty
seq 30000 >numbers
mkdir -p tree/a/b tree/hollow odd
echo 1 >tree/a.txt
echo 2 >tree/a/b/c
echo 3 >tree/B
echo 4 >tree/.hidden
echo B >tree/.gitignore
ln -s a.txt tree/link
for name in 'a b' 'back\slash' $'line\nend' $'carriage\rreturn' $'\xff' 'é' '#1'; do
    printf %s "$name" >"odd/$name"
done
printf 'alice\nbob\r\n\nlast' >lines
printf 0123456789abcdef >key16
printf 0123456789abcdef0123456789abcdef >key32

table() { seq 3000 | awk -v format="$1" '{ printf format, $1, $1 % 10, $1 % 3, $1 % 211 }'; }
table '%d %d g%d u%d\n' >rows
table '%d\t%d\tg%d\tu%d\n' >rows.tsv
table '{"id":%d,"n":{"w":%d},"g":"g%d","user":"u%d"}\n' >rows.jsonl
table '@%d\n%d\n+g%d\nu%d\n' >rows.fastq
tr '\n' '\0' <rows >rows.nul
{ printf '\xef\xbb\xbfid,w,"a,b",user\r\n' && table '%d,%d,"g,""%d""\n",u%d\r\n'; } >rows.csv
{ echo 'id;w;g;user' && table '%d;%d;g%d;u%d\n'; } >semicolons.csv
{ printf '\n\nid\tw\tg\tuser\n' && table '%d\t%d\tg%d\tu%d\n\n'; } >gaps.tsv
