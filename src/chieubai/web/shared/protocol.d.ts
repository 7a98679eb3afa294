// Written by scripts/client_types.py from the server's types. Change those, and run it.

/** Each game has its own events and scenes. */
// biome-ignore lint/suspicious/noExplicitAny: shared code can't know their fields
export type Anything = any;
export type GameEvent = { event: string; seat: number; cards: string } & Record<string, Anything>;

export interface Requests {
  "coach/frames": { request: DealRequest; answer: ReplayFrames };
  "coach/verdict": { request: DealRequest; answer: ReviewHighlights };
  "coach/review": { request: DealRequest; answer: Review };
  "coach/deepen": { request: DealRequest; answer: Review };
  "coach/sequels": { request: ForecastRequest; answer: MoveComparisons };
  "coach/puzzles": { request: Record<string, never>; answer: PuzzleList };
  "coach/daily_tasks": { request: GameRequest; answer: GamePuzzles };
  "coach/next_puzzle": { request: NextPuzzleRequest; answer: PuzzleAddress };
  "coach/puzzle": { request: PuzzleRequest; answer: ShownPuzzle };
  "coach/attempt": { request: AttemptRequest; answer: SavedAttempts };
  "coach/solve": { request: SolveRequest; answer: Solution };
  "coach/daily": { request: DailyRequest; answer: DailyStanding };
  "coach/today": { request: Record<string, never>; answer: CurrentDay };
  "coach/deals": { request: DealPageRequest; answer: DealList };
  "coach/export": { request: DealPageRequest; answer: RecordExportPart };
  "coach/imports": { request: DealPageRequest; answer: ImportList };
  "coach/remove_imports": { request: RemoveImportsRequest; answer: ImportList };
  "coach/progress": { request: GameRequest; answer: Progress };
  "tables": { request: Record<string, never>; answer: TableList };
  "sheets/list": { request: Record<string, never>; answer: SheetList };
  "sheets/open": { request: OpenSheetRequest; answer: StoredSheet };
  "sheets/add": { request: AddSheetRequest; answer: AddSheetResult };
  "sheets/edit": { request: EditSheetRequest; answer: StoredSheet };
  "sheets/delete": { request: DeleteSheetRequest; answer: SheetDeleted };
  "community/lobby": { request: Record<string, never>; answer: Lobby };
  "community/leaderboard": { request: GameRequest; answer: Leaderboard };
  "community/own": { request: Record<string, never>; answer: OwnProfile };
  "community/rename": { request: RenameRequest; answer: OwnProfile };
  "community/unblock": { request: UnblockRequest; answer: OwnProfile };
  "community/deal_rating": { request: DealRequest; answer: DealRating };
  "community/export": { request: PlayerExportRequest; answer: PlayerExportPart };
}

export type Answers = { [Name in keyof Requests]: Requests[Name]["answer"] };

export type Message = MakeMove | AskForHint | CheckMove | SetUpPractice | SetUpPastDaily | TakeBackMove | AskForNewDeal | SkipToEnd | EndPause | ChangeSettings | Ping | CreateTable | JoinTable | PlayNow | JoinListedTable | ExtendOffer | AskForCountingTime | DeclineNewDeal | ReclaimSeat | ChangeSeat | RemovePerson | BlockPerson | SayPhrase | ChooseFace | SendChat | HandOverSeat | RenewLink | CaughtUp | AskForInvitation | AskForScoreboard;

export type Reply = DealState | RoomState | TimeLeft | PhraseSaid | ChatLine | Hints | MoveChecked | Scoreboard | Invitation | Pong | Refused;

export interface ClientConfig {
  games: GameInfo[];
  screens: Record<string, string>;
  offers_app: boolean;
  version: string;
  relays: string[];
}

export interface OfferedRules {
  rule_sets: RuleSet[];
  options: OfferedOption[];
}

export interface ShareLink {
  link: string;
  qr: string;
  reachable: boolean;
  local_link: string | null;
  may_open: boolean;
}

export interface ImportReport {
  records: (GoodRecord | FaultyRecord)[];
  new: number;
  known: number;
  faulty: number;
  unreported: number;
  legacy: boolean;
}

export interface SheetForm {
  entry: Anything;
  question: SheetPhrase | null;
  choices: SheetChoice[];
  extras: SheetChoice[];
  facts: SheetChoice[];
  payments: GameEvent[];
  coins: number[];
  notes: SheetPhrase[];
}

export interface DealRequest {
  deal: string;
  seat?: number;
}

export interface ReplayFrames {
  game: string;
  rules: string;
  seat: number;
  names: (string | null)[];
  events: GameEvent[];
  frames: ReplayFrame[];
  record: string;
}

export interface ReviewHighlights {
  summary: ReviewSummary;
  moment: JudgedChoice | null;
  helped: number;
}

export interface Review {
  choices: JudgedChoice[];
  summary: ReviewSummary;
  deepens: boolean;
  deep: boolean;
}

export interface ForecastRequest {
  deal: string;
  seat?: number;
  at: number;
  moves: string[];
}

export interface MoveComparisons {
  sequels: MoveForecast[];
}

export interface PuzzleList {
  games: Record<string, GamePuzzles>;
  mistakes: OwnMistake[];
  due: number;
  later: number;
  days_until_next: number | null;
}

export interface GameRequest {
  game: string;
}

export interface GamePuzzles {
  count: number;
  solved: number[];
  daily: number;
  difficulty: number;
  newcomer: boolean;
  daily_deal_done: boolean;
  streak: number;
}

export interface NextPuzzleRequest {
  game: string;
  theme?: string;
}

export interface PuzzleAddress {
  fragment: string;
}

export interface PuzzleRequest {
  at: number;
  game?: string;
  deal?: string;
  seat?: number;
  tried?: string;
}

export interface ShownPuzzle {
  position: ReplayFrames;
  deal: string;
  moves: MoveValue[];
  answers: string[];
  reasons: Record<string, MoveReason | null>;
  theme: string;
  difficulty: number;
}

export interface AttemptRequest {
  puzzles: string[];
  right?: boolean;
  shown?: boolean;
}

export interface SavedAttempts {
  puzzles: string[];
  shown_today: string[];
}

export interface SolveRequest {
  game: string;
  position: Anything;
}

export interface Solution {
  scene: Anything;
  moves: MoveValue[];
}

export interface DailyRequest {
  game: string;
  day?: number | null;
}

export interface DailyStanding {
  today: number;
  last: DailyResult | null;
  streak: number;
  next_at: number;
}

export interface CurrentDay {
  day: number;
  seconds_left: number;
}

export interface DealPageRequest {
  before?: number | null;
}

export interface DealList {
  deals: ListedDeal[];
  more: boolean;
}

export interface RecordExportPart {
  text: string;
  next: DealPageRequest | null;
}

export interface ImportList {
  deals: ListedImport[];
  more: boolean;
}

export interface RemoveImportsRequest {
  imported?: number | null;
}

export interface Progress {
  deals: number;
  skill: Skill | null;
  skills: number[];
  levels: Record<string, number>;
  habits: RecurringMistake[];
  recent: number;
  purse: number[];
  places: [number, number][];
  dealt: [number, number, number][];
  unreviewed: number;
}

export interface TableList {
  tables: JoinedTable[];
  own: OwnTable[];
}

export interface SheetList {
  sheets: SheetSummary[];
}

export interface OpenSheetRequest {
  sheet_id: string;
}

export interface StoredSheet {
  sheet: ScoreSheet;
  version: number;
}

export interface AddSheetRequest {
  sheet: ScoreSheet;
}

export interface AddSheetResult {
  id: string;
  kept_both: boolean;
}

export interface EditSheetRequest {
  sheet_id: string;
  edit: PutRow | UndoRow | ChangeSheetSettings;
}

export interface DeleteSheetRequest {
  sheet_id: string;
  version: number;
}

export interface SheetDeleted {
  id: string;
}

export interface Lobby {
  tables: LobbyTable[];
}

export interface Leaderboard {
  leaders: LeaderboardRow[];
  own: OwnProfile;
}

export interface OwnProfile {
  name: string;
  banned: boolean;
  ratings: Record<string, Rating>;
  blocks: BlockedPlayer[];
  established_after: number;
}

export interface RenameRequest {
  name: string;
}

export interface UnblockRequest {
  block: number;
}

export interface DealRating {
  rated: RatingChange | null;
}

export interface PlayerExportRequest {
  before?: number | null;
  imported?: number | null;
}

export interface PlayerExportPart {
  rows: Record<string, Anything[]>;
  next: PlayerExportRequest | null;
}

export interface MakeMove {
  type: "move";
  deal: number;
  turn: number;
  move: string;
}

export interface AskForHint {
  type: "hint";
  deal: number;
  turn: number;
}

export interface CheckMove {
  type: "check";
  deal: number;
  turn: number;
  move: string;
}

export interface SetUpPractice {
  type: "set_up";
  token: string;
  at: number;
  seat: number;
}

export interface SetUpPastDaily {
  type: "past_daily";
  day: number;
}

export interface TakeBackMove {
  type: "take_back";
  deal: number;
}

export interface AskForNewDeal {
  type: "new_deal";
  deal: number;
}

export interface SkipToEnd {
  type: "skip";
  deal: number;
}

export interface EndPause {
  type: "hurry";
  deal: number;
  turn: number;
}

export interface ChangeSettings {
  type: "settings";
  level?: "easy" | "casual" | "medium" | "hard" | null;
  pace?: "slow" | "normal" | "quick" | null;
  rules?: string | null;
  game?: string | null;
  clock?: 0 | 15 | 30 | 60 | null;
  offer?: 2 | 4 | 6 | 10 | null;
  hints?: boolean | null;
  match?: 0 | 5 | 10 | 20 | null;
  listed?: boolean | null;
  helps?: boolean | null;
  title?: string | null;
}

export interface Ping {
  type: "ping";
}

export interface CreateTable {
  type: "host";
  game: string;
  name: string;
  title?: string;
}

export interface JoinTable {
  type: "join";
  code: string;
  name?: string | null;
  bot?: boolean;
}

export interface PlayNow {
  type: "play";
  game: string;
  rule_set?: string;
}

export interface JoinListedTable {
  type: "drop_in";
  code: string;
  watch?: boolean;
}

export interface ExtendOffer {
  type: "wait";
  deal: number;
  turn: number;
}

export interface AskForCountingTime {
  type: "count";
  deal: number;
  turn: number;
}

export interface DeclineNewDeal {
  type: "decline";
}

export interface ReclaimSeat {
  type: "back";
}

export interface ChangeSeat {
  type: "seat";
  person: number;
  seat: number | null;
}

export interface RemovePerson {
  type: "remove";
  person: number;
}

export interface BlockPerson {
  type: "block";
  person: number;
}

export interface SayPhrase {
  type: "say";
  phrase: "hello" | "well_played" | "thanks" | "oops" | "your_turn" | "one_more" | "bye" | "laugh" | "wow" | "cry";
}

export interface ChooseFace {
  type: "face";
  face: number;
}

export interface SendChat {
  type: "chat";
  text: string;
}

export interface HandOverSeat {
  type: "hand_over";
  person: number;
  to: number;
}

export interface RenewLink {
  type: "new_link";
}

export interface CaughtUp {
  type: "caught_up";
}

export interface AskForInvitation {
  type: "invite";
}

export interface AskForScoreboard {
  type: "scores";
}

export interface DealState {
  type: "state";
  protocol: number;
  game: string;
  mode: "own" | "shared" | "practice" | "guided" | "daily" | "past_daily";
  settings: Settings;
  deal: number;
  turn: number;
  rules: string;
  names: (string | null)[];
  purses: number[];
  refilled: number[];
  sealed: boolean;
  over: boolean;
  winner: number | null;
  token: string | null;
  seat: number;
  in_play: boolean;
  moved: number;
  scene: Anything;
  match: MatchState | null;
  first_event: number;
  events: GameEvent[];
  previous: InterruptedDeal | null;
  hands?: string[];
  request?: Anything;
  due?: boolean;
  ready?: number[];
  helps_off?: boolean;
  faces?: number[];
}

export interface RoomState {
  type: "company";
  protocol: number;
  game: string;
  started: boolean;
  host: number;
  maker: number;
  people: Member[];
  settings: SharedSettings;
  seats: number;
  agreed: number[];
  dealers: number[];
  settles: boolean;
  public: boolean;
  on_phone: boolean;
  link_renewals: number;
  you: number;
  blocked: number[];
}

export interface TimeLeft {
  type: "clock";
  deal: number;
  turn: number;
  seconds: number;
  may_wait: boolean;
}

export interface PhraseSaid {
  type: "said";
  person: number;
  phrase: "hello" | "well_played" | "thanks" | "oops" | "your_turn" | "one_more" | "bye" | "laugh" | "wow" | "cry" | "play_on";
}

export interface ChatLine {
  type: "chat";
  person: number;
  text: string;
}

export interface Hints {
  type: "hints";
  deal: number;
  turn: number;
  moves: string[];
  reasons: (MoveReason | null)[];
}

export interface MoveChecked {
  type: "checked";
  deal: number;
  turn: number;
  judged: boolean;
  costly: GradedMove | null;
}

export interface Scoreboard {
  type: "scores";
  deals: DealScore[];
  ratings: Record<string, Rating>;
}

export interface Invitation {
  type: "invitation";
  code: string;
  link?: string;
  qr?: string;
  local_link?: string | null;
  may_open?: boolean;
}

export interface Pong {
  type: "pong";
}

export interface Refused {
  type: "refused";
  code: string;
  message: string;
  details: Record<string, string | number>;
}

export interface GameInfo {
  name: string;
  title: string;
  levels: ("easy" | "casual" | "medium" | "hard")[];
  pages: string[];
  sealed: boolean;
  coach: boolean;
  odds: boolean;
  sheet: boolean;
  family: string;
}

export interface RuleSet {
  name: string;
  label: BilingualText;
  about: BilingualText;
  settings: Record<string, string>;
}

export interface OfferedOption {
  name: string;
  label: BilingualText;
  values: Record<string, BilingualText>;
  order: string[];
}

export interface GoodRecord {
  game: string;
  deal: string;
  seats: [string | null, number][];
  line: number;
  warnings: RecordWarning[];
}

export interface FaultyRecord {
  error: string;
  line: number;
  code: string;
  details: Record<string, string | number>;
  typed: string;
}

export interface SheetPhrase {
  key: string;
  seats: number[];
  count: number;
  thing: string;
}

export interface SheetChoice {
  words: SheetPhrase;
  entry: Anything;
  page: string;
}

export interface ReplayFrame {
  at: number;
  choice: boolean;
  turn: number;
  sealed: boolean;
  over: boolean;
  winner: number | null;
  in_play: boolean;
  scene: Anything;
  events: number;
  hands: string[];
}

export interface ReviewSummary {
  dealt: number;
  play: number;
  luck: number;
  result: number;
  moments: number[];
  choices: number;
  sound: number;
}

export interface JudgedChoice {
  at: number;
  coins: number;
  found: GradedMove;
  by_player: boolean;
}

export interface MoveForecast {
  move: string;
  left: HandLeft;
  answers: number[];
  line: [number, string][];
}

export interface OwnMistake {
  game: string;
  deal: string;
  seat: number;
  at: number;
  dealt_at: number;
}

export interface MoveValue {
  move: string;
  coins: number;
  chances: Record<string, number>;
}

export interface MoveReason {
  code: string;
  cards: string;
  count: number;
  other: number;
}

export interface DailyResult {
  day: number;
  coins: number;
  hard: number;
}

export interface ListedDeal {
  id: number;
  game: string;
  at: number;
  deal: string;
  seat: number;
  outcome: SeatOutcome;
  loss: number | null;
  mode: "own" | "shared" | "practice" | "guided" | "daily" | "past_daily";
}

export interface ListedImport {
  id: number;
  game: string;
  at: number;
  deal: string;
  seats: [string | null, number][];
}

export interface Skill {
  value: number;
  low: number;
  high: number;
  loss: number;
  deals: number;
}

export interface RecurringMistake {
  code: string;
  times: number;
  loss: number;
}

export interface JoinedTable {
  code: string;
  game: string;
  others: string[];
  active_at: number;
  title: string;
  in_hand: boolean;
}

export interface OwnTable {
  game: string;
  settings: Settings;
  purse: number;
  in_hand: boolean;
  match: [number, number] | null;
}

export interface SheetSummary {
  id: string;
  game: string;
  rules: string;
  names: string[];
  at: number;
  copied_at: number | null;
  deals: number;
  totals: number[];
}

export interface ScoreSheet {
  format: 1;
  id: string;
  game: string;
  rules: string;
  names: string[];
  at: number;
  rows: SheetRow[];
  last: LastChange | null;
  edits: string[];
  copied_at: number | null;
}

export interface PutRow {
  type: "row";
  id: string;
  was: SheetRow | null;
  row: SheetRow | null;
}

export interface UndoRow {
  type: "undo";
  id: string;
  last: LastChange;
}

export interface ChangeSheetSettings {
  type: "settings";
  id: string;
  names: (string | null)[];
  rules: string | null;
}

export interface LobbyTable {
  code: string;
  game: string;
  rules: string;
  public: boolean;
  free_seats: number;
  people: LobbyPerson[];
}

export interface LeaderboardRow {
  rank: number;
  name: string;
  rating: Rating;
}

export interface Rating {
  points: number;
  deals: number;
  established: boolean;
}

export interface BlockedPlayer {
  number: number;
  name: string;
}

export interface RatingChange {
  points: number;
  change: number;
}

export interface Settings {
  level: "easy" | "casual" | "medium" | "hard";
  pace: "slow" | "normal" | "quick";
  rules: string;
}

export interface MatchState {
  length: 0 | 5 | 10 | 20;
  deal: number;
  over: boolean;
  scores: MatchScore[];
  deals: number;
}

export interface InterruptedDeal {
  void: boolean;
  coins: (number | null)[];
  refilled: number[];
  moved_for: number | null;
}

export interface Member {
  id: number;
  name: string;
  seat: number | null;
  next_seat: number | null;
  watching: boolean;
  away: "dropped" | "timed_out" | "left" | "removed" | null;
  bot: boolean;
  face: number;
}

export interface SharedSettings {
  level: "easy" | "casual" | "medium" | "hard";
  pace: "slow" | "normal" | "quick";
  rules: string;
  game: string;
  clock: 0 | 15 | 30 | 60;
  offer: 2 | 4 | 6 | 10;
  hints: boolean;
  match: 0 | 5 | 10 | 20;
  listed: boolean;
  helps: boolean;
  title: string;
}

export interface GradedMove {
  played: string;
  best: string;
  loss: number;
  grade: "best" | "good" | "slip" | "mistake" | "blunder";
  reason: MoveReason | null;
  values: Record<string, number>;
  moves: MoveValue[];
}

export interface DealScore {
  deal: number;
  coins: Record<string, number>;
  void: boolean;
}

export interface BilingualText {
  en: string;
  vi: string;
}

export interface RecordWarning {
  code: string;
  message: string;
  line: number;
  details: Record<string, string>;
}

export interface HandLeft {
  sets: string[];
  loose: string;
  discard: string;
}

export type SeatOutcome = [place: number | null, cards: number, prizes: number, coins: number];

export interface SheetRow {
  id: string;
  rules: string;
  entry: Anything;
  points: number[];
}

export interface LastChange {
  id: string;
  place: number;
  key: "sheet.saved" | "sheet.deleted";
  was: SheetRow | null;
  undone: boolean;
}

export interface LobbyPerson {
  name: string;
  seated: boolean;
  rating: Rating | null;
}

export interface MatchScore {
  account: number;
  name: string | null;
  seat: number | null;
  coins: number;
}
