// What search knows of English. It holds for APIs at large: a word of one product belongs in that product's descriptions.

/** They say how a request is put, and nothing of what it is about. */
export const FILLERS: ReadonlySet<string> = new Set(
  `a about above across actually after again against ago all along already also am an and another any anybody anyone
  anything are aren around as at away back be because been before behind being below between both but by can cannot could
  couldn d did didn do does doesn doing don down during each either else even ever every everything few for from further go
  goes going gone got had hadn has hasn have haven having he her here hers him his how i if in inside instead into is isn it
  its itself just keep kindly let like ll m many may me might mine more most much must my myself need needs no nor not now of
  off on once one ones only onto or other others our ours out over own per please re really right s same shall she should
  so some somebody someone something still such t than thanks that the their theirs them then there these they thing things
  this those through to too under until up upon us ve very via want wants was wasn we were weren what whatever when where
  whether which while who whom whose why will with within without won would yet you your yours`.split(/\s+/),
);

/** Beside one of these, a verb also stands for its opposite: "stop following" for `unfollow`. */
export const UNDOING = 'stop, undo, remove, cancel, revert, reverse, lift, quit, no longer, anymore, back, off';

/**
 * Each line is one meaning. Before the bar are the words that APIs use for it, each of which finds the others. After
 * it are words that only people use, which find the former.
 */
export const SYNONYMS: readonly string[] = [
  // Reading
  'get, fetch, retrieve, read, details, info | view, show, see, display, look up, look at, pull up, open, tell, what, check, inspect',
  'list, all, browse | show, every, which, what, enumerate, overview, everything, everyone',
  'search, find, lookup, filter | look for, look up, locate, matching, mention, containing, named, called, about',
  'count, total, aggregate, number | how many, how much, tally, sum',
  'statistics, stats, metrics, analytics, report, summary, insights | numbers, figures, performance, overview, how many',
  'history, log, activity, event, timeline, audit | happened, past, trail, who changed',
  'latest, recent, last, newest | lately',
  'check, validate, verify, test | valid, make sure, whether',
  'available, availability, exists | taken, free, in use',
  'suggest, suggestion, recommend, recommendation | propose, ideas',
  'popular, trending, top | best, hot',
  // Writing
  'create, add, new, insert, register | make, set up, open, start, file, raise, write, put, log, record, submit, build, generate, define, draft, leave',
  'update, edit, change, modify, set, patch | alter, amend, adjust, correct, fix, revise, rename, move, switch, make, mark, bump, raise, lower, increase, decrease, extend, replace, reword, rewrite, tweak',
  'delete, remove, destroy, erase, purge, clear | get rid of, drop, wipe, discard, trash, throw away, take down, take off, take out, scrap, kick, bin, for good',
  'archive | shelve, retire, put away, mothball',
  'restore, unarchive, recover, undelete, reopen, reactivate | bring back, get back, put back, revive, undo',
  'cancel, void, abort, revoke | call off, stop, withdraw, scrap, rescind, annul, take back, terminate',
  'enable, activate | turn on, switch on, allow, resume, reactivate',
  'disable, deactivate, suspend, pause | turn off, switch off, shut off, freeze, lock out, stop',
  'start, begin, launch, trigger, run, execute | kick off, initiate',
  'complete, finish, close, resolve, finalize | done, wrap up, settle, end',
  'approve, accept, confirm | sign off, agree, okay, go ahead',
  'reject, decline, deny, refuse, dismiss | turn down',
  'assign, attach, link, connect, associate, add | hook up, tie, put, give, hand, allocate, relate',
  'unassign, detach, unlink, disconnect, remove | take off, take out, separate',
  'move, transfer, reassign | hand over, shift, relocate, migrate',
  'reorder, sort, position, rank | rearrange, arrange, sequence',
  'copy, duplicate, clone | replicate',
  'merge, combine | join, consolidate, fold',
  'publish, release | go live, make public, make visible, put live',
  'hide, unpublish | conceal, take down, invisible',
  'send, deliver, notify, resend | email, mail, forward',
  'upload, import | bring in, load',
  'export, download | dump, spreadsheet, csv, back up',
  'refresh, renew, rotate, regenerate, reset | extend, roll',
  'sync, synchronize | keep in step',
  'retry, resend, rerun | try again, once more',
  'subscribe, follow, watch | keep track, get notified, keep an eye',
  'unsubscribe, unfollow, unwatch, mute | opt out, silence',
  'block, ban | bar, blacklist',
  'report, flag | complain, abuse, spam',
  'invite, invitation | onboard, bring in, ask to join',
  'join | become a member, enter, enroll',
  'leave | quit, exit, get out',
  'grant, authorize, allow | permit, give access, let',
  'snooze, postpone, defer, delay, reschedule | later, put off, push back',
  'schedule, book, reserve | plan, arrange',
  'bulk, batch, many, multiple | several, at once, in one go, mass, bunch, these',
  'login, signin, authenticate, authentication | log in, sign in, log on',
  'logout, signout | log out, sign out, log off',
  'register, signup | sign up, enroll',
  // People
  'me, viewer, current, self, my | i, mine, myself, who am i, logged in, signed in',
  'user, account, member, profile, person | people, someone, somebody, who, everyone, colleague, teammate, coworker',
  'staff, employee, admin, administrator | colleague, coworker, worker, personnel',
  'customer, client | buyer, shopper, purchaser, consumer',
  'organization, org, company, workspace, tenant | business, firm',
  'group, team | squad, department, community, club',
  'owner, author, creator | who made, who wrote, belongs',
  'permission, role, access, scope, privilege | rights, allowed',
  'password, credential | passphrase, passcode',
  'token, key, secret | credential',
  'session | device, logged in, signed in',
  'name, title | rename, called, named',
  'username, handle, nickname | screen name',
  'address, location | street, postcode, zip, where',
  'email, mail | inbox',
  'phone, telephone, mobile | cell',
  // Content
  'comment, reply, note, message | remark, respond, response, answer, feedback, say, said',
  'thread, discussion, conversation | chat',
  'post, article | blog, story',
  'document, doc, page | write up, spec, wiki',
  'file, attachment, asset, upload | pdf',
  'image, photo, picture, media, avatar, thumbnail | pic, logo, screenshot, icon',
  'label, tag | categorize',
  'category, collection, folder | section',
  'reaction, react, like, vote, upvote, emoji | thumbs up, heart',
  'favorite, favourite, bookmark, star, pin, save | for later, shortlist',
  'notification, alert, reminder, inbox | ping, remind, notified',
  'read, seen, viewed | unread',
  'issue, ticket, task, bug | problem, todo, defect, work item',
  'status, state | stage, progress, column',
  'relation, relationship, link, dependency | related, depends, blocks',
  'template, preset | boilerplate, blueprint',
  'translation, translate, language, locale | localize, french, german, spanish, italian, japanese, chinese',
  'url, link | web address',
  'attribute, property, field | characteristic',
  'version, revision | edition',
  'appointment, meeting, booking, reservation | visit',
  'date, time | when, day, deadline',
  'goal, target, objective | aim',
  // Trade
  'product, item | goods, merchandise, article, listing, catalog',
  'order, purchase | bought, buy, sale, sold',
  'cart, basket, checkout | bag',
  'payment, pay, paid, charge, transaction | money',
  'refund, reimburse | money back, pay back, repay',
  'price, cost, amount, fee, rate | how much, expensive, cheap',
  'discount, coupon, voucher, promotion, sale | promo, deal, offer, percent off',
  'invoice, bill, receipt | statement',
  'shipping, shipment, ship, delivery, fulfillment, fulfill | dispatch, send out, parcel, package, courier, carrier, postage',
  'stock, inventory, quantity | units, on hand, sold out',
  'shop, store | storefront',
  'tax, vat | duty',
  'balance, funds, credit | money',
  'country, region, zone | area, territory',
  // Systems
  'settings, preferences, configuration, config, options | configure, setup',
  'app, application, integration, plugin, extension | add on',
  'webhook, hook, callback | endpoint',
  'limit, quota | allowance, cap',
  'error, failure, failed | broken, went wrong',
  'job, task | background',
];
