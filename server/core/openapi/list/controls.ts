import { arrayOf, textOf } from "@/lib/json";
import type { Control, Operation, Parameter } from "../model";
import { compareText, type Node } from "../node";
import { nonNullShapeOf, once, type Shape } from "../shape";
import { isPlural, keyOf, oncePerName, vocabulary, wordsOf } from "../words";

/** What an input does to a list. `other` is order, format, credentials and the like. */
export type Role = "limit" | "page" | "offset" | "cursor" | "fields" | "filter" | "other";

export interface Input extends Control {
  role: Role;
  in: Parameter["in"] | "body";
}

const LIMITS = vocabulary(`limit top take first count size max rows num n length per pagelen pagelength pagecount
  maxcount maxresult maxsize maxreturn batchsize chunksize resultsize resultcount itemcount rowcount recordcount topk
  topn k rpp ps retmax returncount endrow`);
const LIMIT_ENDING = /(?:pagesize|perpage|pagelimit|maxresults|maxitems|maxitemcount|maxrecords)$/;
const COUNTS_ITEMS =
  /^(?:num|numberof|noof)(?:results|items|records|rows|entries|elements|hits)$|^(?:results|records|items)(?:number|count)$/;
const NOT_COUNTED = vocabulary(`rate credit time speed spend spending daily monthly age price amount memory cpu upper
  lower seconds minutes hours days weeks months years bytes ms millis miles meters retries attempts stars points chars
  characters bedrooms beds guests players calories carbs ingredients channels distance charge depth`);
const PAGES = vocabulary("page pagenumber pagenum pageno pagenr pageindex pageid currentpage startpage p pg");
const OFFSETS = vocabulary(`offset skip startindex startat startrow startrecord startposition startoffset firstresult
  firstrow startitem fromindex startfrom skiprecords limitstart currentrow skipcount pageoffset pagestart retstart`);
const CURSORS = vocabulary(`after before next continue continuation startingafter endingbefore startafter sinceid maxid
  afterid beforeid fromid startid lastid scrollid searchafter pageafter pagebefore nextpage nextlink pagekey startkey
  continuefrom lastseenid exclusivestartkey bookmark position`);
const CURSOR_ENDING = /(?:cursor|marker|(?:page|next|skip|continuation|pagination|paging)token|xmscontinuation)$/;
const FIELDS =
  vocabulary(`select projection columns attributes properties props fl fieldmask readmask fieldset fieldsets
  fieldlist attributestoget attributestoretrieve projectionexpression excludedattributes sourceincludes only`);
const OTHERS =
  vocabulary(`sort order orderby sortby sortorder sortdir sortdirection sortfield sortkey ordering direction
  dir asc desc ascending descending reverse apiversion version v format f output alt callback jsonp pretty prettyprint
  indent envelope key apikey token accesstoken authtoken oauthtoken auth signature clientsecret appkey quotauser userip
  xgafv uploadtype uploadprotocol expand embed include includes locale hl timezone tz timeout dryrun debug action count
  inlinecount totalcount includetotal includecount withcount requestid view verbose`);

function roleOfName(name: string): Role {
  const key = keyOf(name);
  const words = wordsOf(name);
  const first = words[0] ?? "";
  const last = words.at(-1) ?? "";
  const counted = !words.some((word) => NOT_COUNTED.has(word));
  if (LIMITS.has(key) || LIMIT_ENDING.test(key) || COUNTS_ITEMS.test(key) || (counted && last === "limit"))
    return "limit";
  if (counted && (first === "max" || first === "maximum") && isPlural(last)) return "limit";
  if (PAGES.has(key) || key.endsWith("pagenumber") || (last === "page" && /^(?:pag|query|search|result)/.test(first)))
    return "page";
  if (OFFSETS.has(key) || (last === "offset" && !/time|utc|tz|zone/.test(key))) return "offset";
  if (CURSORS.has(key) || CURSOR_ENDING.test(key)) return "cursor";
  if (OTHERS.has(key) || first === "sort" || last === "sort" || /^order(?:by|dir|field)|token$|^facet/.test(key))
    return "other";
  if (/^(?:search|query|filter|custom)/.test(key)) return "filter";
  return FIELDS.has(key) || first === "fields" || last === "fields" || words.includes("columns") ? "fields" : "filter";
}
const namedRole = oncePerName(roleOfName);

const SAYS_LIMIT =
  /\b(?:number|amount|how many) (?:of )?(?:[\w-]+ ){1,3}(?:to (?:be )?(?:return|retriev|fetch|show|list)|per page|returned)|\bpage size\b/i;
const SAYS_OFFSET = /\bto skip\b|\boffset\b|\bpaginat|\bpaging\b|\b(?:index|position) of the first\b/i;
const SAYS_CURSOR =
  /\b(?:next|previous) (?:page|set) of\b|\b(?:pagination|paging|continuation) (?:token|cursor|key)\b/i;
const SAYS_FIELDS =
  /\b(?:fields|attributes|properties|columns) (?:[\w-]+ ){0,3}(?:return|includ|exclud|retriev|omit)|\b(?:return|include|select)s? only (?:[\w-]+ ){0,2}(?:fields|attributes|properties)\b/i;
const MAX_DESCRIPTION_READ = 240;

const describedRole = oncePerName((description): Role | undefined => {
  if (SAYS_FIELDS.test(description)) return "fields";
  if (SAYS_CURSOR.test(description)) return "cursor";
  if (SAYS_LIMIT.test(description)) return "limit";
  return SAYS_OFFSET.test(description) ? "offset" : undefined;
});

const holdsWords = (shape: Shape) => arrayOf(shape.keyword("enum")).some((value) => Number.isNaN(Number(value)));

const marksTime = (name: string, description: string | undefined, shape: Shape | undefined) =>
  /^(?:after|before)$/i.test(name) &&
  !/cursor|pag(?:e|ing|ination)\b/i.test(description ?? "") &&
  /date|time|8601/i.test(`${shape?.keyword("format")} ${description}`);

/** The name decides, unless the type rules it out; an unknown name is judged by its description. */
function roleOf({ name, description }: Control, shape: Shape | undefined): Role {
  const type = shape?.types[0];
  const role = namedRole(name);
  if (role === "page" && type === "string" && /cursor|token/i.test(description ?? "")) return "cursor";
  if (role === "limit" || role === "page" || role === "offset") {
    if (type === "boolean" || (type === "object" && role !== "page")) return "other";
    return type === "array" || (shape && type === "string" && holdsWords(shape) && name !== "limit") ? "filter" : role;
  }
  if (role === "cursor") return marksTime(name, description, shape) ? "filter" : role;
  if (role === "fields") return type === "boolean" ? "other" : role;
  const key = keyOf(name);
  if (
    key === "view" &&
    /\bfull\b|_full/i.test(String(arrayOf(shape?.keyword("enum")).filter((value) => typeof value === "string")))
  )
    return "fields";
  if (key === "range" && /\b(?:index|items|results|rows|records|pagina)/i.test(description ?? "")) return "limit";
  if (key === "start" || key === "from") {
    const counts =
      type === "integer" ||
      /\b(?:index|offset|pagina|record number|first (?:result|record|item))/i.test(description ?? "");
    if (counts && !/time|date|year|epoch/i.test(description ?? "")) return "offset";
  }
  if (description === undefined || type === "boolean" || /^(?:expand|embed|sort|order|filter)/.test(key)) return role;
  const described = describedRole(description.slice(0, MAX_DESCRIPTION_READ));
  const numeric = type === "integer" || type === "number";
  return described === undefined || ((described === "limit" || described === "offset") && !numeric) ? role : described;
}

function inputOf(control: Control, place: Input["in"]): Input {
  const { name, required, schema, node } = control;
  const shape = schema && nonNullShapeOf(schema);
  const description = control.description ?? textOf(shape?.keyword("description"));
  const input: Input = { name, description, required, schema, node, in: place, role: "other" };
  input.role = roleOf(input, shape);
  return input;
}

function membersOf(shape: Shape, place: Input["in"]): Input[] {
  const { required } = shape;
  return [...shape.properties]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, node]: [string, Node]) =>
      inputOf(
        { name, description: node.text("description"), required: required.includes(name), schema: node, node },
        place,
      ),
    );
}

const GROUPS = /^(?:page|paging|pagination|pageable|pager|pageinfo|pagerequest|options|params|parameters|request)$/;

/** An input that only groups others, as `page[size]` is grouped, stands for its members. */
function opened(input: Input): Input[] {
  if (!input.schema || !(input.in === "querystring" || GROUPS.test(keyOf(input.name)))) return [input];
  const members = membersOf(nonNullShapeOf(input.schema), input.in);
  if (members.length === 0) return [input];
  return members.map((member) => (member.name === "number" ? { ...member, role: "page" } : member));
}

const MAX_BODY_VARIANTS = 8;

const bodyInputs = once((body: Shape) =>
  [body, ...body.variants.slice(0, MAX_BODY_VARIANTS).map(nonNullShapeOf)]
    .flatMap((shape) => membersOf(shape, "body"))
    .flatMap(opened),
);

/** An operation's parameters and the properties of its body, each with what it would do to a list. */
export function inputsOf({ parameters, requestBody }: Pick<Operation, "parameters" | "requestBody">): Input[] {
  const inputs = parameters.flatMap((parameter) => opened(inputOf(parameter, parameter.in)));
  const body = requestBody?.content.find((media) => media.schema)?.schema;
  return body ? inputs.concat(bodyInputs(nonNullShapeOf(body))) : inputs;
}

export const movesOn = ({ role }: Input): boolean => role === "page" || role === "offset" || role === "cursor";
