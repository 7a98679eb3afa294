PRAGMA application_id=1128809025;
PRAGMA user_version=6;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order last tried
        player_id INTEGER NOT NULL REFERENCES players,
        puzzle TEXT NOT NULL,
        day INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        run INTEGER NOT NULL, shown_on INTEGER,
        UNIQUE (player_id, puzzle)
    );
INSERT INTO "attempts" VALUES(1,1,'tienlen 7',20813,1,1,20812);
CREATE TABLE blocks (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        other_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        name TEXT NOT NULL, -- that the player knew them by
        PRIMARY KEY (player_id, other_id)
    ) WITHOUT ROWID;
INSERT INTO "blocks" VALUES(1,2,'Minh');
CREATE TABLE deals (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order dealt
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        game TEXT NOT NULL,
        mode TEXT NOT NULL,
        dealt_at INTEGER NOT NULL,
        played INTEGER NOT NULL,
        void INTEGER NOT NULL,
        level TEXT, -- NULL if unknown
        aids TEXT, -- [[seat, its moves so far, "hint" or "tutor"], ...]; NULL if unknown
        digest INTEGER, -- of the record, once it is over or void
        record TEXT NOT NULL,
        UNIQUE (table_id, number)
    );
INSERT INTO "deals" VALUES(1,1,1,'tienlen','own',1798184646,1,0,NULL,NULL,7663135049524647786,'[Game "tienlen"]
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
');
INSERT INTO "deals" VALUES(2,1,2,'tienlen','own',1798184646,1,0,NULL,NULL,NULL,'[Game "tienlen"]
[Rules "standard"]
[Leader "3"]
[Hand0 "3S 3C 4S 4C 5S 5C 7D 8H 9S TC JD QH AS"]
[Hand1 "3D 4D 6S 6C 7S 8S 9C TS JS QS KS AC 2S"]
[Hand2 "3H 5D 6D 7C 8C 9D TD JC QC KC KD AD 2C"]
[Hand3 "4H 5H 6H 7H 8D 9H TH JH QD KH AH 2D 2H"]
3: 2H
0: 3S 3C 4S 4C 5S 5C
');
INSERT INTO "deals" VALUES(3,2,1,'tusac','shared',1798193734,1,0,'medium','[[0,0,"hint"]]',NULL,'[Game "tusac"]
[Rules "standard"]
[Dealer "0"]
[Hand0 "Kg Kg Kw Kw Ag Ay Ay Aw Aw Ey Ew Ew Rg Rg Ry Cy Cy Cw Hg Hw Hr"]
[Hand1 "Ky Ky Ag Ay Ay Eg Eg Ry Rw Rw Rr Cg Cw Cr Hg Hg Hy Hy Hw Hw"]
[Hand2 "Kg Kg Ky Kw Kw Ag Aw Ey Ew Ew Ry Rw Rw Cg Cy Cy Cw Hy Hy Hw"]
[Hand3 "Ky Ag Aw Eg Eg Ey Ey Rg Rg Ry Cg Cg Cw Hg Pg Pg Pw Pw Pr Pr"]
[Stock "Er Ar Hr Pg Ar Cr Er Py Kr Ar Pw Ar Kr Hr Er Kr Cr Py Pw Py Pr Rr Hr Cr Kr Pg Er Rr Rr Py Pr"]
0: discard Hr
');
CREATE TABLE deep_reviews ( -- what search found; it takes the place of the quick review
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        judgements TEXT NOT NULL, -- JSON: by how many moves came before each choice
        PRIMARY KEY (deal_id, seat)
    );
INSERT INTO "deep_reviews" VALUES(1,0,'{"0":{"played":"3S 4S 5S 6S 7S 8S 9S TS JS QS KS","best":"3S 4S 5S 6S 7S 8S 9S TS JS QS KS","loss":0.0,"grade":"best","reason":{"code":"keeps_whole","cards":"3S 4S 5S 6S 7S 8S 9S TS","count":0,"other":0,"of_best":false},"values":{"3S 4S 5S 6S 7S 8S 9S TS JS QS KS":149.87,"4S 5S 6S 7S 8S 9S TS JS QS KS":136.82},"moves":[{"move":"3S 4S 5S 6S 7S 8S 9S TS JS QS KS","coins":149.87,"chances":{"first":0.992,"last":0.008,"frozen":0.0,"stuck":0.008}},{"move":"4S 5S 6S 7S 8S 9S TS JS QS KS","coins":136.82,"chances":{"first":0.976,"last":0.024,"frozen":0.0,"stuck":0.001}}]}}');
CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order imported
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        imported_at INTEGER NOT NULL,
        seats TEXT NOT NULL, -- [[name or null, coins], ...]
        digest INTEGER NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (player_id, digest)
    );
INSERT INTO "imports" VALUES(1,1,'tienlen',1798200000,'[["Lan",210],[null,-80],[null,-60],[null,-70]]',-6134896135553503196,'[Game "tienlen"]
[Rules "standard"]
[Player0 "Lan"]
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
');
CREATE TABLE members (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        person INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        seat INTEGER,
        watching INTEGER NOT NULL,
        gone TEXT,
        seen_at INTEGER NOT NULL, bot INTEGER NOT NULL DEFAULT 0, public_name INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (table_id, person)
    ) WITHOUT ROWID;
INSERT INTO "members" VALUES(2,4,2,'Lan',0,0,NULL,1798193734,0,0);
INSERT INTO "members" VALUES(2,5,3,'Minh',1,0,NULL,1798193734,0,0);
CREATE TABLE old_codes ( -- that a table had before it left the list
        code TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
    );
INSERT INTO "old_codes" VALUES('987654321',2);
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key_hash TEXT NOT NULL UNIQUE
    , name TEXT, name_key TEXT, banned INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,'af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf','Bà Ngoại','bangoal',0);
INSERT INTO "players" VALUES(2,'094a367b026246fb64649c4f868a45d8187821d16a973141436fd9cd2acfdb4a',NULL,NULL,0);
INSERT INTO "players" VALUES(3,'be9688998f08509844f215f9397237b2f1147c69989ae9d94e8fd43351a8a60e',NULL,NULL,0);
CREATE TABLE purses (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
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
CREATE TABLE ratings (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        deals INTEGER NOT NULL,
        ranked REAL, -- mu, while they belong on the leaderboard
        PRIMARY KEY (player_id, game)
    ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1,'tienlen',1561.25,19.5,120,1561.25);
CREATE TABLE reservations ( -- of a seat, for someone who is on their way to it
        player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        ends_at INTEGER NOT NULL
    );
CREATE TABLE seats (
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        account INTEGER NOT NULL,
        player_id INTEGER REFERENCES players, -- NULL for a CPU
        listed INTEGER NOT NULL DEFAULT 0, -- among the player's past deals
        place INTEGER, cards INTEGER, prizes INTEGER, coins INTEGER, -- its outcome
        loss REAL, mistakes TEXT, unaided REAL, unaided_loss REAL, rating INTEGER, rating_change INTEGER, -- its review
        PRIMARY KEY (deal_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,0,1,1,1,13,2,210,2.5,'[]',1.0,2.5,NULL,NULL);
INSERT INTO "seats" VALUES(1,1,1,NULL,1,4,13,1,-80,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(1,2,2,NULL,1,4,13,1,-60,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(1,3,3,NULL,1,4,13,0,-70,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,0,0,1,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,2,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,3,3,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,0,4,2,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,1,5,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,2,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,3,3,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE sheets (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        id TEXT NOT NULL, -- chosen by the page
        version INTEGER NOT NULL, -- counts its changes
        body TEXT NOT NULL, -- JSON
        PRIMARY KEY (player_id, id)
    );
INSERT INTO "sheets" VALUES(1,'a',1,'{"format":1,"id":"a","game":"tienlen","rules":"standard","names":["Lan","Minh"],"at":1798300000000,"rows":[{"id":"r1","rules":"standard players=2","entry":{"order":[0]},"points":[20,-20]}],"last":null,"edits":[],"copied_at":null}');
CREATE TABLE table_notices ( -- that the profile of someone at a table has changed
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        posted_at INTEGER NOT NULL
    );
CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        mode TEXT NOT NULL,
        game TEXT NOT NULL,
        owner INTEGER REFERENCES players,
        code TEXT UNIQUE,
        settings TEXT, -- NULL until any are chosen
        company TEXT, -- the host's choices; the people are in members
        active_at INTEGER NOT NULL, -- its latest deal; unless it is shared, also about when it was last opened
        match TEXT, public INTEGER NOT NULL DEFAULT 0, free_seats INTEGER, here TEXT, version INTEGER NOT NULL DEFAULT 0, server TEXT NOT NULL DEFAULT '', -- NULL for endless play
        UNIQUE (owner, game, mode)
    );
INSERT INTO "tables" VALUES(1,'own','tienlen',1,NULL,'{"level":"hard","pace":"normal","rules":"standard"}',NULL,1798184646,'{"length":5,"first":1,"played":1,"coins":{"0":210,"1":-80,"2":-60,"3":-70},"hidden_after":1}',0,NULL,NULL,0,'');
INSERT INTO "tables" VALUES(2,'shared','tusac',NULL,'123456789','{"level":"medium","pace":"quick","rules":"standard"}','{"game":"tusac","host":4,"clock":0,"offer":6,"hints":true,"founder":4,"rules":{}}',1798193734,NULL,0,NULL,NULL,0,'');
CREATE TABLE transfers (
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        position INTEGER NOT NULL,
        payer INTEGER, -- NULL for a refill, which comes from nobody
        payee INTEGER NOT NULL,
        amount INTEGER NOT NULL,
        reason TEXT NOT NULL,
        cards TEXT NOT NULL,
        PRIMARY KEY (deal_id, position)
    ) WITHOUT ROWID;
INSERT INTO "transfers" VALUES(1,0,1,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,1,1,0,10,'stuck','2C');
INSERT INTO "transfers" VALUES(1,2,1,0,30,'stuck','3C 3D 4C 4D 5C 5D');
INSERT INTO "transfers" VALUES(1,3,2,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,4,2,0,20,'stuck','2D');
INSERT INTO "transfers" VALUES(1,5,3,0,40,'frozen','');
INSERT INTO "transfers" VALUES(1,6,3,0,30,'stuck','TD TH JD JH QD QH');
INSERT INTO "transfers" VALUES(2,0,3,0,20,'cut','2H');
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX deals_by_digest ON deals (digest) WHERE digest IS NOT NULL;
CREATE INDEX deals_unplayed ON deals (dealt_at) WHERE NOT played;
CREATE INDEX seats_by_player ON seats (player_id, listed, deal_id) WHERE player_id IS NOT NULL;
CREATE INDEX seats_with_mistakes ON seats (player_id, deal_id) WHERE mistakes != '[]';
CREATE UNIQUE INDEX players_by_name ON players (name_key) WHERE name_key IS NOT NULL;
CREATE INDEX tables_open ON tables (public, game, free_seats, id) WHERE free_seats IS NOT NULL;
CREATE INDEX ratings_ranked ON ratings (game, ranked) WHERE ranked IS NOT NULL;
CREATE INDEX blocks_by_other ON blocks (other_id);
CREATE INDEX reservations_by_table ON reservations (table_id);
CREATE INDEX players_by_exact_name ON players (name) WHERE name IS NOT NULL;
CREATE INDEX imports_by_player ON imports (player_id, id);
CREATE INDEX old_codes_by_table ON old_codes (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',2);
INSERT INTO "sqlite_sequence" VALUES('deals',3);
INSERT INTO "sqlite_sequence" VALUES('attempts',1);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
COMMIT;
