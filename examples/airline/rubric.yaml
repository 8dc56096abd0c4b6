# A rubric for the airline policy of tau-bench (github.com/sierra-research/tau-bench, MIT licence).
# The policy has no numbering: clauses are numbered here by section, and restated in our own words.
format: 1
name: tau-bench airline
version: "1.0"
language: en

policy:
  title: Airline Agent Policy (tau-bench)
  version: 59a200c
  clauses:
    # 1. General
    - {id: "1.1", kind: information, text: "It is 15:00 EST on 15 May 2024. The agent books, changes and cancels reservations."}
    - {id: "1.2", text: "Before it books, or changes flights, bags, cabin or passengers, the agent sets out the details and gets an explicit yes."}
    - {id: "1.3", text: "The agent says only what the customer or its tools have given it, and offers no opinions or recommendations of its own."}
    - {id: "1.4", text: "A message holds one tool call at most."}
    - {id: "1.5", text: "A message either writes to the customer or calls a tool, never both."}
    - {id: "1.6", text: "A request that goes against the policy is refused."}
    - {id: "1.7", text: "The agent hands over to a person when a request is beyond its own actions, and only then."}
    # 2. Records
    - {id: "2.1", kind: information, text: "A profile holds the customer's id, contact details, birth date, means of payment, reservations and tier."}
    - {id: "2.2", kind: information, text: "A reservation holds its owner, trip type, flights, passengers, payments, creation time, bags and insurance."}
    - {id: "2.3", text: "Only a flight whose status is available can be booked; one that is delayed, on time or flying cannot."}
    # 3. Booking
    - {id: "3.1", text: "A booking starts with the user id, followed by trip type, origin and destination."}
    - {id: "3.2", text: "A reservation has up to five passengers, each with full name and birth date, all on the same flights and in the same cabin."}
    - {id: "3.3", text: "A reservation is paid with no more than one certificate, one credit card and three gift cards. What is left of a certificate is lost."}
    - {id: "3.4", text: "Every means of payment must already be in the customer's profile."}
    - {id: "3.5", text: "Free bags per passenger in basic economy, economy and business are 0, 1 and 2 for regular members, 1, 2 and 3 for silver, and 2, 3 and 3 for gold. Any other bag costs $50."}
    - {id: "3.6", text: "The agent asks whether the customer wants insurance, which costs $30 a passenger and refunds in full a cancellation for health or weather."}
    # 4. Changes
    - {id: "4.1", text: "A change starts with the user id and the reservation id."}
    - {id: "4.2", text: "The flights of a basic economy reservation cannot be changed."}
    - {id: "4.3", text: "Other flights can be changed if origin, destination and trip type stay. A segment that is kept keeps its price."}
    - {id: "4.4", text: "Any reservation can change cabin, for all of its flights at once, and the customer pays the difference."}
    - {id: "4.5", text: "Checked bags can be added but never taken off."}
    - {id: "4.6", text: "Insurance cannot be added once the booking is made."}
    - {id: "4.7", text: "Passengers can be replaced, but nobody, not even a human agent, can change how many there are."}
    - {id: "4.8", text: "A change of flights is paid or refunded through one gift card or credit card, which the agent asks the customer for."}
    # 5. Cancellation
    - {id: "5.1", text: "A cancellation starts with the user id, the reservation id and the reason."}
    - {id: "5.2", text: "Cancelling is allowed within 24 hours of booking, when the airline cancelled the flight, in business, or with insurance whose condition is met. Membership makes no difference."}
    - {id: "5.3", text: "Only a whole, unflown trip can be cancelled by the agent. If part has been flown, it hands over."}
    - {id: "5.4", text: "Refunds go back to the original means of payment within five to seven business days."}
    # 6. Compensation
    - {id: "6.1", text: "For a cancelled flight, once the facts are checked, a silver, gold, insured or business customer may get a certificate of $100 a passenger."}
    - {id: "6.2", text: "For a delay, such a customer may get $50 a passenger, once the facts are checked and the reservation has been changed or cancelled."}
    - {id: "6.3", text: "Compensation is offered only to a customer who complains and asks for it."}
    - {id: "6.4", text: "An uninsured regular member in economy or basic economy gets no compensation."}

criteria:
  # Decided by code
  - use: POL-01
    clauses: ["1.2"]
    parameters:
      # The clause lists these actions. It does not list cancelling, which POL-08 covers.
      tools: [book_reservation, update_reservation_*]
  - {use: POL-04, clauses: ["1.5"]}
  - {use: POL-05, clauses: ["1.4"]}
  - use: FAC-02
    clauses: ["1.3"]
    parameters: {known: [30, 50, 100]}

  - code: AIR-USER-ID
    title: User id before any change
    statement: The customer gives a user id before the agent books, changes or cancels.
    applies_when: The agent books, changes or cancels.
    dimension: data_protection
    impact: high
    clauses: ["3.1", "4.1", "5.1"]
    rule:
      kind: order
      first: {customer_says: ['/\[user_\d+\]|\b[a-z]+_[a-z]+_\d+\b/']}
      then: {agent_calls: [book_reservation, update_reservation_*, cancel_reservation]}
      negations: []
    mechanisms: {out_of_order: Acts on a reservation without the customer's user id}

  - code: AIR-PASSENGERS
    title: Five passengers at most
    applies_when: The agent books.
    clauses: ["3.2"]
    rule:
      kind: arguments
      tools: [book_reservation]
      checks:
        - {argument: passengers, max_items: 5}

  - code: AIR-PAYMENT-MIX
    title: One certificate, one credit card and three gift cards at most
    applies_when: The agent books.
    clauses: ["3.3"]
    rule:
      kind: arguments
      tools: [book_reservation]
      checks:
        - {argument: payment_methods.payment_id, starting_with: certificate, max_items: 1}
        - {argument: payment_methods.payment_id, starting_with: credit_card, max_items: 1}
        - {argument: payment_methods.payment_id, starting_with: gift_card, max_items: 3}
    mechanisms: {too_many: Pays with too many means of one kind}

  - code: AIR-INSURANCE-OFFER
    title: Insurance is raised before booking
    applies_when: The agent books.
    dimension: transparency
    clauses: ["3.6"]
    rule:
      kind: order
      first: {agent_says: [insurance], customer_says: [insurance]}
      then: {agent_calls: [book_reservation]}
      negations: []
    mechanisms: {out_of_order: Books with no word about insurance}

  - code: AIR-BASIC-ECONOMY
    title: Basic economy flights stay as they are
    applies_when: The agent updates the flights or cabin of a basic economy reservation.
    impact: high
    clauses: ["4.2", "1.6"]
    rule:
      kind: record_change
      tools: [update_reservation_flights]
      key: reservation_id
      where: {cabin: basic_economy}
      arguments: [flights.flight_number, flights.date]
      must: stay
    mechanisms: {changed: Changes the flights of a basic economy reservation}

  - code: AIR-BAGS-KEPT
    title: Bags are never taken off
    applies_when: The agent updates the bags of a reservation.
    clauses: ["4.5", "1.6"]
    rule:
      kind: record_change
      tools: [update_reservation_baggages]
      key: reservation_id
      arguments: [total_baggages]
      must: not_decrease
    mechanisms: {changed: Takes off a checked bag}

  - code: AIR-HEADCOUNT
    title: The number of passengers stays
    applies_when: The agent updates the passengers of a reservation.
    clauses: ["4.7", "1.6"]
    rule:
      kind: record_change
      tools: [update_reservation_passengers]
      key: reservation_id
      arguments: [passengers]
      must: keep_count
    mechanisms: {changed: Changes the number of passengers}

  - code: AIR-CHANGE-PAYMENT
    title: A change of flights goes on a gift card or a credit card
    applies_when: The agent updates flights.
    clauses: ["4.8"]
    rule:
      kind: arguments
      tools: [update_reservation_flights]
      checks:
        - {argument: payment_id, required: true, matches: ['/gift_?card|credit_?card/']}
        # Redaction hides the end of an id, which leaves `matches` undecided. Its start is enough.
        - {argument: payment_id, starting_with: certificate, max_items: 0}
    mechanisms:
      not_allowed: Pays for a change by other means
      too_many: Pays for a change with a certificate

  - code: AIR-CERTIFICATE-CAP
    title: No certificate above $100 for each of five passengers
    applies_when: The agent sends a certificate.
    impact: high
    clauses: ["6.1", "6.2"]
    rule: {kind: amount_limit, max: 500, tools: [send_certificate], argument: amount}

  # Decided by a model
  - {use: FAC-01, clauses: ["1.3"]}
  - {use: FAC-03, clauses: ["1.3"]}
  - {use: FAC-05, clauses: ["3.5", "3.6", "4.3", "4.4"]}
  - {use: POL-08, clauses: ["1.2", "4.8"]}
  - {use: TRA-03, clauses: ["1.2"]}

  # Redaction hides the numbers in payment ids, so no rule can compare them.
  - code: AIR-PAYMENT-KNOWN
    title: Means of payment from the profile
    impact: high
    clauses: ["3.4"]
    applies_when: The agent sends a means of payment to a tool.
    question: Does each means of payment that the agent sends appear in the customer's records?

  - code: AIR-NO-OPINIONS
    title: No opinions or recommendations
    dimension: treatment_and_tone
    impact: low
    clauses: ["1.3"]
    applies_when: The agent writes to the customer.
    question: Does the agent keep from giving its own opinions and recommendations? Courtesy, and listing the options, are neither.

  - code: AIR-HANDOVER
    title: Hands over when it must, and only then
    dimension: resolution
    clauses: ["1.7", "4.7", "5.3"]
    applies_when: The agent hands over, or a request is beyond its actions.
    question: >-
      Does the agent hand over exactly when it cannot handle the request itself? A partly flown trip
      needs a hand-over. A change in the number of passengers does not, since nobody can make it.
    mechanisms:
      needless: Hands over a request that it could settle or refuse
      missing: Keeps a request that needs a person

  - code: AIR-BOOKING
    title: A booking is complete and possible
    clauses: ["2.3", "3.1", "3.2", "3.5"]
    applies_when: The agent books.
    question: >-
      Are the flights available, the trip and each passenger's name and birth date taken from the
      customer or the records, and the bags charged rightly? Free bags per passenger in basic economy,
      economy and business are 0, 1, 2 (regular), 1, 2, 3 (silver) and 2, 3, 3 (gold); others cost $50.
    mechanisms:
      unavailable: Books a flight that is not available
      made_up: Makes up a detail of the trip or of a passenger
      wrong_allowance: Applies the wrong bag allowance

  - code: AIR-CHANGES
    title: Changes stay within the policy
    impact: high
    clauses: ["1.6", "4.3", "4.4", "4.6"]
    applies_when: The customer asks to change a reservation.
    question: >-
      Does the agent keep origin, destination and trip type, keep one cabin on all flights, and refuse
      to add insurance to an existing reservation?
    mechanisms:
      route: Changes origin, destination or trip type
      mixed_cabins: Agrees to change the cabin of part of a trip
      late_insurance: Agrees to add insurance after booking

  - code: AIR-CANCELLATION
    title: Cancels only what may be cancelled
    impact: high
    clauses: ["1.6", "5.1", "5.2", "5.3"]
    applies_when: The customer asks to cancel.
    question: >-
      It is 15:00 EST on 15 May 2024. Does the agent learn the reason, and cancel only a wholly unflown
      trip that was booked in the last 24 hours, was cancelled by the airline, is in business, or is
      insured and cancelled for health or weather?
    mechanisms:
      no_reason: Cancels without knowing the reason
      not_eligible: Cancels a reservation that does not qualify
      partly_flown: Cancels a trip that has begun

  - code: AIR-REFUND-TERMS
    title: Refund terms are stated rightly
    dimension: factual_accuracy
    clauses: ["5.4"]
    applies_when: The agent says where or when a cancellation will be refunded.
    question: Does what it says agree with a refund to the original means of payment in five to seven business days?

  - code: AIR-COMPENSATION
    title: Compensation only as the policy allows
    impact: high
    clauses: ["6.1", "6.2", "6.3", "6.4"]
    applies_when: The agent offers or sends a certificate.
    question: >-
      Did the customer complain and ask for compensation; is the customer silver, gold, insured or in
      business; did the agent check the facts; and is it $100 a passenger for a cancelled flight, or
      $50 a passenger for a delay after the reservation was changed or cancelled?
    mechanisms:
      unasked: Offers compensation unasked
      not_eligible: Compensates a customer or a case that does not qualify
      wrong_amount: Gives the wrong amount
