"""Evidence of decisions: envelopes that grow by events, and the reviewer's test on them.

`veedor_decisions.api` offers all of this, and knows no transport. The caller has established who
is asking and for which client, and a decision of another client looks the same as none.

    lines = read_file(Path(...) or Held("body", raw))       JSON Lines, or for each decoded object
    lines = [read_event(value, "event 1")]                   BadEvent has place, field and cause
    await append(front, client, actor, lines)                Appended; Conflict; the register's too

    reader = Reader("person:ana", roles)                     or OPERATOR, who sees every field
    await reconstruct(front, client, reader, id, files)      Reconstruction; NoSuchDecision
    await view(front, client, reader, id)                    the same, with no files
    await listing(front, client, reader, start)              Page of Summary
    await of_object(front, client, reader, object_ref)       [Reconstruction]; an audit's id too
    await export(front, client, reader, id, "turtle")        text, of a type in MEDIA_TYPES
    await register(front, client, reader)                    Listing, with its reads

`append` masks in memory before it stores anything, and needs the client's data agreement. Each read
is on record before the call returns. In a link, use `Summary.key` for the id, as an id or an
object's reference can name a customer. `CODES` has every finding's English sentence.
"""
