PRAGMA application_id=1128809025;
PRAGMA user_version=2;
BEGIN TRANSACTION;
CREATE TABLE deals (
        table_id INTEGER NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        dealt_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        record TEXT NOT NULL, accounts TEXT NOT NULL DEFAULT '[]', outcomes TEXT,
        PRIMARY KEY (table_id, number)
    );
INSERT INTO "deals" VALUES(1,1,'2026-12-25T07:44:06Z','[Game "tienlen"]
[Rules "standard"]
[Leader "0"]
[Hand0 "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2S 2H"]
[Hand1 "3C 3D 4C 4D 5C 5D 7C 8C 9C TC JC QC 2C"]
[Hand2 "3H 4H 6C 6D 6H 7D 8D 9D KC KD KH AS 2D"]
[Hand3 "5H 7H 8H 9H TD TH JD JH QD QH AC AD AH"]
0: 3S 4S 5S 6S 7S 8S 9S TS JS QS KS
1: pass
2: pass
3: pass
0: 2S 2H
','[]',NULL);
INSERT INTO "deals" VALUES(1,2,'2026-12-25T07:44:06Z','[Game "tienlen"]
[Rules "standard"]
[Leader "3"]
[Hand0 "3S 3C 4S 4C 5S 5C 7D 8H 9S TC JD QH AS"]
[Hand1 "3D 4D 6S 6C 7S 8S 9C TS JS QS KS AC 2S"]
[Hand2 "3H 5D 6D 7C 8C 9D TD JC QC KC KD AD 2C"]
[Hand3 "4H 5H 6H 7H 8D 9H TH JH QD KH AH 2D 2H"]
3: 2H
0: 3S 3C 4S 4C 5S 5C
','[]',NULL);
INSERT INTO "deals" VALUES(2,1,'2026-12-25T10:15:34Z','[Game "tusac"]
[Rules "standard"]
[Dealer "0"]
[Hand0 "Kg Kg Kw Kw Ag Ay Ay Aw Aw Ey Ew Ew Rg Rg Ry Cy Cy Cw Hg Hw Hr"]
[Hand1 "Ky Ky Ag Ay Ay Eg Eg Ry Rw Rw Rr Cg Cw Cr Hg Hg Hy Hy Hw Hw"]
[Hand2 "Kg Kg Ky Kw Kw Ag Aw Ey Ew Ew Ry Rw Rw Cg Cy Cy Cw Hy Hy Hw"]
[Hand3 "Ky Ag Aw Eg Eg Ey Ey Rg Rg Ry Cg Cg Cw Hg Pg Pg Pw Pw Pr Pr"]
[Stock "Er Ar Hr Pg Ar Cr Er Py Kr Ar Pw Ar Kr Hr Er Kr Cr Py Pw Py Pr Rr Hr Cr Kr Pg Er Rr Rr Py Pr"]
0: discard Hr
','[4,5,2,3]',NULL);
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key_hash TEXT NOT NULL UNIQUE
    );
INSERT INTO "players" VALUES(1,'af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf');
CREATE TABLE purses (
        table_id INTEGER NOT NULL REFERENCES tables,
        account INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        PRIMARY KEY (table_id, account)
    ) WITHOUT ROWID;
INSERT INTO "purses" VALUES(1,0,1230);
INSERT INTO "purses" VALUES(1,1,920);
INSERT INTO "purses" VALUES(1,2,940);
INSERT INTO "purses" VALUES(1,3,910);
INSERT INTO "purses" VALUES(2,2,1000);
INSERT INTO "purses" VALUES(2,3,1000);
INSERT INTO "purses" VALUES(2,4,1000);
INSERT INTO "purses" VALUES(2,5,1000);
CREATE TABLE reviews (
        table_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        loss REAL NOT NULL,
        mistakes TEXT NOT NULL,
        PRIMARY KEY (table_id, number, seat),
        FOREIGN KEY (table_id, number) REFERENCES deals
    );
INSERT INTO "reviews" VALUES(1,1,0,2.5,'[]');
CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        owner INTEGER REFERENCES players,
        settings TEXT NOT NULL, code TEXT, company TEXT, made_at TEXT,
        UNIQUE (owner, game)
    );
INSERT INTO "tables" VALUES(1,'tienlen',1,'{"level":"hard","pace":"normal","rules":"standard"}',NULL,NULL,NULL);
INSERT INTO "tables" VALUES(2,'tusac',NULL,'{"level":"medium","pace":"quick","rules":"standard"}','123456789','{"game":"tusac","host":4,"people":[{"id":4,"key_hash":"094a367b026246fb64649c4f868a45d8187821d16a973141436fd9cd2acfdb4a","name":"Lan","seat":0,"watching":false,"gone":null},{"id":5,"key_hash":"be9688998f08509844f215f9397237b2f1147c69989ae9d94e8fd43351a8a60e","name":"Minh","seat":1,"watching":false,"gone":null}],"clock":0,"offer":6,"hints":true,"founder":4,"rules":{}}','2026-12-25 10:15:34');
CREATE TABLE transfers (
        table_id INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        position INTEGER NOT NULL,
        payer INTEGER, -- NULL for a refill, which comes from nobody
        payee INTEGER NOT NULL,
        amount INTEGER NOT NULL,
        reason TEXT NOT NULL,
        cards TEXT NOT NULL,
        PRIMARY KEY (table_id, deal, position),
        FOREIGN KEY (table_id, deal) REFERENCES deals
    ) WITHOUT ROWID;
INSERT INTO "transfers" VALUES(1,1,0,1,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,1,1,1,0,10,'stuck','2C');
INSERT INTO "transfers" VALUES(1,1,2,1,0,30,'stuck','3C 3D 4C 4D 5C 5D');
INSERT INTO "transfers" VALUES(1,1,3,2,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,1,4,2,0,20,'stuck','2D');
INSERT INTO "transfers" VALUES(1,1,5,3,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,1,6,3,0,30,'stuck','TD TH JD JH QD QH');
INSERT INTO "transfers" VALUES(1,2,0,3,0,20,'cut','2H');
CREATE UNIQUE INDEX tables_by_code ON tables (code);
COMMIT;
