"""Names that are spelt as identifiers."""

import re

import pytest

from tests.decisions.story import lines, read, send, story
from veedor_decisions import api
from veedor_decisions.masking import Masker

NAMED = [
    "crm://customers/<MariaLopez>",
    "supplier/<maria_lopez>",
    "<mlopez>",
    "<lopezm>",
    "<marialopez>",
    "<MARIALOPEZ>",
    "<ruiz_marta>",
    "<JoaoDaSilva>",
    "<JoséPérez>",
    "<Mar%C3%ADaGarc%C3%ADa>",
    "<AnaCruz>",
    "dni_<perez>.pdf",
    "invoice<MariaLopez>2024.pdf",
    "https://crm.example/u/<jsmith>?x=1",
    "customers/<ruiz>",
    "crm://<mlopez>",
    "customers/<RosaCruz>",
    "customer=<mruiz>",
    "user/<mlopez>77",
    "proveedor/<SilvaPereira>/alta",
]
BUSINESS = [
    "invoice",
    "BankAccount",
    "crm://customers/BankAccount",
    "supplier/bankaccount",
    "customers/invoice",
    "supplier/ACME-22",
    "customer/CUST0001",
    "customers/kyc/77",
    "customer/mark-paid",
    "customer/cash-price",
    "cliente/alta",
    "cliente/cuenta-corriente",
    "fornecedor/cadastro",
    "NotaFiscal/22",
    "facturas/2025/marzo",
    "MaxPrice",
    "updateSupplierBankAccount",
    "ci/jenkins/884",
    "branch/sao-paulo",
    "branch/SanJose",
    "bank/santander",
    "https://morgan.example/a",
    "3f2504e0-4ada-11d3-abba-0305e82c3301",
    "toolu_01Maria9qw90lq917835lq9",
]
MASKER = Masker(b"salt")


def test_a_name_goes_and_the_rest_of_its_reference_stays():
    masked = [MASKER.reference(re.sub("[<>]", "", each)) for each in NAMED]
    assert [re.sub(r"\[NAME_\d+\]", "_", each) for each in masked] == [
        re.sub("<.*>", "_", each) for each in NAMED
    ]
    assert len(set(masked)) == len(NAMED)
    assert list(map(MASKER.reference, masked)) == masked


def test_business_words_stay():
    assert list(map(MASKER.reference, BUSINESS)) == BUSINESS


@pytest.mark.parametrize("ref", ["crm://customers/MariaLopez", "JoséPérez"])
def test_a_reference_in_a_note_or_a_parameter_loses_its_name_too(ref):
    action = {"name": "pay", "parameters": {"target": ref, "kind": "BankAccount"}}
    (line,) = lines([story()[6] | {"proposed_action": action, "note": f"See {ref} today"}])
    masked = str(MASKER.line(line).statement)
    assert "BankAccount" in masked and not re.search("Lopez|Pérez", masked)


async def test_references_still_find_and_tell_apart_their_objects(front):
    refs = ("customers/MariaLopez", "customers/MarioLopez", "customers/marialopez")
    for number, ref in enumerate(refs):
        await send(front, story(decision=f"d{number}", opened={"object_ref": ref})[2:3])
    for number, ref in enumerate(refs):
        for spelt in (ref, (await read(front, f"d{number}")).envelope.object_ref):
            (found,) = await api.of_object(front, "local", api.OPERATOR, spelt)
            assert found.envelope.decision_id == f"d{number}"


async def test_a_verification_covers_a_source_that_was_masked_otherwise(front):
    events = story()
    events[7]["input_refs"][0]["ref"] = "sources/[SUPPLIER_1].txt"
    await send(front, events)
    assert (await read(front)).ok
